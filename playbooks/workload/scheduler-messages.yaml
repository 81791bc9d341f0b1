signature: scheduler-pod-affinity
in: scheduler-rule
matches: >-
  didn't (match|satisfy) (pod |existing pods )(anti-)?affinity
means: >-
  These nodes passed every other filter, devices included, and a rule about other pods excludes
  them. However small its count, this is the real reason.
candidates: [workload.other-constraint]
---
signature: scheduler-topology-spread
in: scheduler-rule
matches: >-
  didn't match pod topology spread constraints
means: >-
  These nodes have room, but a pod there would make the spread too uneven. Zones that have no
  accelerator count too.
candidates: [workload.other-constraint]
---
signature: scheduler-volume
in: scheduler-rule
matches: >-
  (?i)volume node affinity conflict|PersistentVolume's node affinity|unbound immediate PersistentVolumeClaims|persistentvolumeclaim ".*" (not found|is being deleted)|available persistent volumes|no available (disk|volume zone)|max volume count|ReadWriteOncePod|enough free storage
means: >-
  A volume is missing, unbound, or unreachable from the nodes that have room, often because it is in
  another zone.
candidates: [workload.other-constraint]
---
signature: scheduler-claim
in: scheduler-rule
matches: >-
  cannot allocate all claims|device class \S+ does not exist|(?i)resourceclaim.* (not found|not available|not created yet)
means: >-
  A DRA claim cannot be allocated: its class is missing, no driver publishes matching devices, or
  all are allocated to other claims.
candidates: [workload.claim-unsatisfied]
---
signature: scheduler-host-port
in: scheduler-event
matches: >-
  didn't have free ports
means: >-
  Another pod on these nodes already uses the host port that this pod requests.
candidates: [workload.other-constraint]
---
signature: scheduler-insufficient-devices
in: scheduler-event
matches: >-
  Insufficient [\w.-]+/[\w.-]+
means: >-
  These nodes have fewer free devices than the pod requests. The scheduler says the same of a node
  that has none at all, so nodes without accelerators are in the count, and so is one whose plugin
  or driver is broken.
candidates: [workload.devices-in-use, workload.request-exceeds-node, workload.devices-fragmented, workload.resource-name-mismatch, workload.taint-not-tolerated, workload.rollout-deadlock, workload.no-accelerator-nodes]
---
signature: scheduler-insufficient-other
in: scheduler-event
matches: >-
  Insufficient (cpu|memory|ephemeral-storage|hugepages)|Too many pods
means: >-
  The requests of the pods on these nodes leave too little, whatever those pods really use.
candidates: [workload.other-resource-short]
---
signature: scheduler-taint
in: scheduler-event
matches: >-
  had untolerated taint|that the pod didn't tolerate
means: >-
  These nodes have a taint that the pod does not tolerate. The scheduler looked no further, so
  they may be full as well. Control-plane nodes always add to this count.
candidates: [workload.taint-not-tolerated]
---
signature: scheduler-selector
in: scheduler-event
matches: >-
  didn't match (Pod's )?node (affinity|selector)
means: >-
  These nodes do not match the pod's selector: a label is missing or has another value.
candidates: [workload.selector-mismatch, workload.no-accelerator-nodes]
---
signature: scheduler-cordoned
in: scheduler-event
matches: >-
  node\(s\) were unschedulable
means: >-
  These nodes are cordoned.
candidates: [node.cordoned]
