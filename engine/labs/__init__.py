"""One lab a file. `engine.catalogue` lists them."""
