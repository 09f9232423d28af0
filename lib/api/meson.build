library_sources += files(
  'arrays.c', 'base.c', 'calibration.c', 'estimate.c', 'huber.c', 'huber_threshold.c', 'inspect.c',
  'model.c', 'mt.c', 'options.c', 'power.c', 'samples.c', 'stream.c', 'test.c',
)
