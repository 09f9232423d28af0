suites += {
  'arrays': files('test_arrays.c'),
  'callbacks': files('test_callbacks.c'),
  'calibration': files('test_calibration.c'),
}
