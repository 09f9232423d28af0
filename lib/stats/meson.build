library_sources += files('gamma.c', 'laws.c', 'median.c', 'root.c')
