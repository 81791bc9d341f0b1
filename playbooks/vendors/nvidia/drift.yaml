hostCommand: nvidia-ctk
run: [nvidia-ctk, --version]
folders: [/usr/local/nvidia/toolkit]
---
table: drift
vendor: nvidia
versions:
  - {name: toolkit, command: nvidia-ctk, matches: 'version (\d+\.\d+\S*)'}
  - {name: firmware, command: nvidia-smi, matches: '<vbios_version>(\w+\.[\w.]+)<'}
upgradeLabels: '^nvidia\.com/gpu-driver-upgrade-state=.*-required$'
splitBy: [cloud.google.com/gke-gpu-driver-version]
