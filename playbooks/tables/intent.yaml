# How to tell what someone set on purpose. Each pattern is RE2.
table: intent

# A label, annotation or taint that says why a node is out of service. It is searched as key=value.
reasons: >-
  (?i)^[^=]*(cordon|quarantin|drain|maintenance|out-of-service|reason|ticket|incident|remediat|unhealthy|faulty|broken|xid|nvsentinel-state|reboot-in-progress|\brma\b|\bnotes?=|\bcomment=)|=(quarantined?|maintenance|out-of-service|unhealthy|faulty|broken|rma)$
# Those that stand on a node in service too. OpenShift's are on every node.
notReasons: >-
  (?i)=(false|no|none|0|uncordon-.*)$|^machineconfiguration\.openshift\.io/reason=$|drain\.skip=|maintenance-window|^node\.kubernetes\.io/(unschedulable|not-ready|unreachable)=
# The key of a label or annotation whose value names a person or a team.
owners: '(?i)[-_./]by$|(^|[-_./])(owner|contact|team)$'

# Programs that take nodes out of service: by a mark as above, or by the field manager of the cordon.
agents:
  - {name: NVSentinel, mark: '(?i)nvsentinel|^quarantineHealthEvent|^fault-quarantine', warning: Uncordoning cancels its repair.}
  - {name: kured, mark: '(?i)\bkured\b', warning: It uncordons the node itself after the reboot.}
  - {name: draino, mark: '(?i)\bdraino\b'}
  - {name: the Machine Config Operator, mark: '(?i)^machine-config-|^machineconfiguration\.openshift\.io/', warning: It uncordons the node itself after the update.}
  - {name: the Node Maintenance Operator, mark: '(?i)medik8s\.io/|^node-maintenance'}

# The conditions with which health agents report a fault of the accelerators.
faultWhenTrue: '(?i)^(Gpu|SysLogs|NVSwitch|NVLink|DCGM|Xid|IBLink|UnhealthyNvidia|NVIDIAGRID|CSPMaintenance).*(Watch|Errors?|Off|Down|Missing|Flapping|Invalid|Plugin|Services|Throttling|Inactive|Unhealthy)$|^CSPMaintenance$'
faultWhenFalse: (?i)^AcceleratedHardwareReady$
# NVSentinel names a condition after its check, so the list is open. This is searched in "TYPE REASON" of one that is True.
faultReasons: '(?i)^\w*(gpu|nv|xid|dcgm|infiniband|nic)\w* \w+IsNotHealthy$'

# A taint that only keeps ordinary pods off accelerators has the first kind of word, and no words but these two kinds.
acceleratorWords: '(?i)^([gnt]pus?|vgpu|accel|accelerat(or|ors|ed)|nvidia|amd|cuda|neuron|gaudi|rebellions|rbln|[abhlptv]\d{1,3}[gs]?|g[bh]\d{3})$'
plainWords: '(?i)^(sku|dedicated|present|true|yes|enabled|exists|only|node|nodes|pool|nodepool|type|role|compute|workloads?|hardware|instance|special|noschedule)$'
