# Each folder builds one program, if what it needs is installed.
