suites += {
  'stream': files('test_stream.c'),
  'window': files('test_window.c'),
  'merge': files('test_merge.c'),
  'released': files('test_released.c'),
  'saved': files('test_saved.c'),
}

# It stands in for glibc's allocator, as a sanitizer would.
if get_option('b_sanitize') == 'none' and cc.has_function('__libc_memalign')
  suites += {'realtime': files('test_realtime.c')}
endif
