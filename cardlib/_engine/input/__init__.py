"""Read what people type, save or pass in, or say what is wrong with it."""
