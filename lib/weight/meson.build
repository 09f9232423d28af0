library_sources += files('adaptive.c', 'moments.c', 'search.c', 'weight.c')
