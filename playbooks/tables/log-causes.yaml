# When no step explains a failure and its log has a known line, that line's first candidate becomes
# the likely cause if its id is matched here. Any other candidate is only an alternative: a workload
# that runs out of file watchers says nothing of the device plugin.
table: log-causes
anyPod: ['device\.(faulty|fallen-off-bus)', 'site\..*']
byRole:
  plugin: ['plugin\.(config-invalid|inotify-exhausted|registration-failed|device-denied|mig-access)', 'device\.mig-layout', 'driver\.(gpu-unsupported|other-driver-bound|module-.*|version-mismatch|fabric-manager)']
  dra-driver: ['driver\.(gpu-unsupported|other-driver-bound|module-.*|version-mismatch|fabric-manager)']
  driver: ['driver\.(gpu-unsupported|other-driver-bound|module-.*|version-mismatch|fabric-manager)']
  toolkit: ['driver\.(gpu-unsupported|other-driver-bound|module-.*|version-mismatch|fabric-manager)']
  validator: ['driver\.(gpu-unsupported|other-driver-bound|module-.*|version-mismatch|fabric-manager)', 'driver\.not-loaded']
  exporter: ['driver\.version-mismatch', 'exporter\.(counters-invalid|hostengine-unreachable)']
