kind: RBLNClusterPolicy
group: rebellions.ai
versions: [v1beta1]
plural: rblnclusterpolicies
clusterScoped: true
---
kind: RBLNDriver
group: rebellions.ai
versions: [v1alpha1]
clusterScoped: true
---
hostFile: /sys/class/rebellions/*/status
---
hostFile: [/dev/rbln*, /dev/rsd*, /run/rbln/validations/*]
listOnly: true
---
hostCommand: rbln-smi
run: [rbln-smi, -j, -g]
driverRoot: /run/rbln/driver
---
hostSoftware: rebellions
daemons: rbln*
programs: rbln*
modules: rebellions
kernelLog: [rbln, rebellions]
---
podCommand: rbln-smi
run: rbln-smi -j -g
check: true
