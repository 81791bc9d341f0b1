# What the nodes of a pool are compared by, beside their driver and their runtime.
#
# versions       Each has a `name`, a host `command`, and a pattern whose group is the version.
# upgradeLabels  A label or annotation, as key=value, that shows an upgrade of the pool under way.
# splitBy        Nodes with different values of these labels are meant to differ.
table: drift
upgradeLabels:
  - '^machineconfiguration\.openshift\.io/state=Working$'
  - '^weave\.works/kured-reboot-in-progress='
splitBy: [kubernetes.io/arch]
