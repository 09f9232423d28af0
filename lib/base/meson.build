library_sources += files('arena.c', 'error.c', 'view.c')
