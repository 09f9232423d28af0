library_sources += files('gamma.c', 'laws.c', 'median.c', 'quadrature.c', 'root.c')
