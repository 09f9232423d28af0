library_sources += files('arena.c', 'error.c', 'hermitian.c', 'symmetric.c', 'view.c')
