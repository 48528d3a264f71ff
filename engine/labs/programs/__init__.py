"""For each lab that has one, the part that the student writes. A file here names it `PROGRAM`."""
