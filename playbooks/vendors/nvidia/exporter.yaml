table: exporter
vendor: nvidia
dcgm: true
container: dcgm
prefix: DCGM_
port: 9400
policy: clusterpolicy
objects: 'dcgm.*export|^dcgm$|^dcgm-metrics'
anyObjects: 'nvidia[-_]?(metrics|exporter|monitor)'
platformLabels: {kubernetes.azure.com/dcgm-exporter: enabled}
listen: {variable: DCGM_EXPORTER_LISTEN, flags: [-a, --address]}
remoteEngine: {variable: DCGM_REMOTE_HOSTENGINE_INFO, flags: [-r, --remote-hostengine-info]}
counters:
  file: {variable: DCGM_EXPORTER_COLLECTORS, flags: [-f, --collectors]}
  configMap: {variable: DCGM_EXPORTER_CONFIGMAP_DATA, flags: [-m, --configmap-data]}
  usualPath: /etc/dcgm-exporter/default-counters.csv
  builtIn: [default-counters.csv, dcp-metrics-included.csv]
  types: [gauge, counter, histogram, summary, label]
  profiling: ^DCGM_FI_PROF_
# The archived gpu-monitoring-tools.
retired:
  chart: '^dcgm-exporter-(\d{1,4}\.\d{1,4}\.\d{1,4})'
  image: 'dcgm-exporter:(?:[\d.]+-)?(\d{1,4}\.\d{1,4}\.\d{1,4})'
  last: 2.4.0
model: 'modelName="([^"]*)"'
virtual: 'GRID|-\d+[ABCQ]\b'
# What Grafana's dashboard 12239 queries. Its variables come from the first.
dashboard:
  - {name: DCGM_FI_DEV_GPU_TEMP, help: GPU temperature (in C)., physical: true}
  - {name: DCGM_FI_DEV_POWER_USAGE, help: Power draw (in W)., physical: true}
  - {name: DCGM_FI_DEV_SM_CLOCK, help: SM clock frequency (in MHz)., physical: true}
  - {name: DCGM_FI_DEV_GPU_UTIL, help: GPU utilization (in %)., notWith: GPU_I_PROFILE=, notInOldLists: true}
  - {name: DCGM_FI_DEV_FB_USED, help: Framebuffer memory used (in MiB).}
  - name: DCGM_FI_PROF_PIPE_TENSOR_ACTIVE
    help: Ratio of cycles in which the tensor pipe is active.
    physical: true
    models: '\b(V100S?|T4G?|A(2|10G?|16|30|40|100|800)|L(4|20|40S?)|G?H(20|100|200|800)|G?B[123]00)\b'
---
table: device-activity
vendor: nvidia
metrics:
  DCGM_FI_DEV_GPU_UTIL: 100
  DCGM_FI_DEV_ENC_UTIL: 100
  DCGM_FI_DEV_DEC_UTIL: 100
  DCGM_FI_PROF_GR_ENGINE_ACTIVE: 1
