library_sources += files('base.c')
