library_sources += files('base.c')
library_sources += files('huber.c', 'huber_threshold.c', 'samples.c')
