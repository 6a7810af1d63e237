"""Reading the labels that annotation tools save, and writing suggestions for them."""
