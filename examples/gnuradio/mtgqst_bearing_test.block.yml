id: mtgqst_bearing_test
label: MT-GQST Bearing Test
category: '[MT-GQST]'
flags: [python]

parameters:
- id: positions
  label: Positions (m)
  dtype: raw
  default: '[(0, 0), (0.5, 0), (1, 0), (1.5, 0)]'
- id: wavelength
  label: Wavelength (m)
  dtype: real
  default: '1'
- id: bearing
  label: Bearing (deg)
  dtype: real
  default: '90'
- id: tolerance
  label: Tolerance (deg)
  dtype: real
  default: '0'
- id: window
  label: Window (items)
  dtype: int
  default: '4096'
- id: hop
  label: Hop (items)
  dtype: int
  default: '1024'
- id: alpha
  label: False-alarm rate
  dtype: real
  default: '0.01'
  hide: part

inputs:
- domain: stream
  dtype: complex
  multiplicity: ${ len(positions) }

outputs:
- domain: message
  id: verdict
  optional: true

asserts:
- ${ len(positions) >= 2 }
- ${ hop > 0 and window > 0 and window % hop == 0 }
- ${ 0 < alpha < 1 }

templates:
  imports: import gr_mtgqst
  make: gr_mtgqst.bearing_test(${positions}, ${wavelength}, ${bearing}, ${tolerance}, ${window}, ${hop}, ${alpha})
  callbacks:
  - set_bearing(${bearing})

documentation: |-
  Tests whether a distant source is still at a bearing, in impulsive noise.

  Positions holds the (x, y) of the sensor on each input. The bearing runs anticlockwise from the x axis. The window is a whole number of hops.

  After every hop comes a dictionary with verdict (consistent, rejected, no_source or inconclusive), start, count, statistic, p_value, offset and offset_error.

file_format: 1
