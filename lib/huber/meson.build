library_sources += files('bound.c', 'densities.c', 'gaussian.c', 'levels.c', 'mesh.c', 'ratio.c', 'sum.c', 'waveform.c')
