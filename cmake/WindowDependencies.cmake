# Libraries behind the renderer and the window.
