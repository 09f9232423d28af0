huber_scenes = files('scenes.c')
suites += {
  'huber_levels': files('test_levels.c') + huber_scenes,
  'huber_statistic': files('test_statistic.c') + huber_scenes,
  'huber_threshold': files('test_threshold.c') + huber_scenes,
}
