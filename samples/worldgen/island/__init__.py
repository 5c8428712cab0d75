"""The benchmark world: as many statics, objects and lights as the game's largest map."""
