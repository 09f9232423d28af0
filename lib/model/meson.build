library_sources += files(
  'arrays.c', 'calibration.c', 'differences.c', 'jet.c', 'model.c', 'moment_plan.c', 'plan.c',
  'steering_plan.c', 'tyler.c',
)
