"""Tools for drawing on palette pixels: the canvas, text, sprites and map symbols."""
