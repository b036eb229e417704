# Libraries behind the file formats and the command line.
