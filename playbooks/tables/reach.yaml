# What controllers do in response to a change. gpumedic works out each fix's reach from this.
table: reach

# Kinds that only describe: no pod ends when one is created, changed or deleted.
passiveKinds: [namespace, service, endpoints, endpointslice, configmap, secret, serviceaccount,
  role, rolebinding, clusterrole, clusterrolebinding, servicemonitor, podmonitor, scrapeconfig,
  prometheusrule, networkpolicy, runtimeclass, priorityclass, resourcequota, limitrange,
  poddisruptionbudget, deviceclass, resourceclaim, resourceclaimtemplate, storageclass,
  persistentvolumeclaim, cronjob]

# For each changed field the first rule that matches decides. A rule also matches a field's parents.
fields:
  - kinds: [deployment, statefulset, daemonset]
    under: [spec.template]
    response: rollout
  - kinds: [deployment, statefulset, replicaset, job]
    under: [spec.replicas, spec.parallelism]
    response: scale
  - kinds: [job]
    under: [spec.suspend]
    value: "false"
    response: none
  - kinds: [job]
    under: [spec.suspend, spec.activeDeadlineSeconds]
    response: pods-end
  - kinds: [deployment, statefulset, daemonset, replicaset, job]
    under: [spec]
    response: none

  # Prometheus reloads its configuration for these.
  - kinds: [prometheus]
    under: [spec.serviceMonitorSelector, spec.serviceMonitorNamespaceSelector, spec.podMonitorSelector,
      spec.podMonitorNamespaceSelector, spec.scrapeConfigSelector, spec.scrapeConfigNamespaceSelector,
      spec.ruleSelector, spec.ruleNamespaceSelector]
    response: none

  # Karpenter replaces each node that differs from its NodePool's template or its node class.
  - kinds: [nodepool]
    under: [spec.template]
    response: drift
    nodeLabel: karpenter.sh/nodepool
  - kinds: [nodepool]
    under: [spec.limits, spec.weight]
    response: none
  - kinds: [ec2nodeclass]
    under: [spec]
    response: drift
    nodeLabel: karpenter.k8s.aws/ec2nodeclass

# Node labels that are orders to an operator. Setting one to another value ends the node's device pods.
nodeLabels:
  - key: '.*/mig\.config'
    what: The MIG manager repartitions the GPUs of %s
  - key: '.*/[gn]pu\.deploy\.(driver|operands)'
    harmless: "true|"
    what: The operator removes the driver from %s
  - key: '.*/[gn]pu\.workload\.config'
    harmless: container
    what: The operator gives the devices of %s to another driver
  - key: '.*driver-upgrade-state'
    harmless: upgrade-done|
    what: The operator upgrades the driver of %s

# The commands of manual fixes. A command for the user's own machine names its node or its object.
commands:
  - matches: '\bkubectl drain (?<node>\S+)'
    ends: pods
    what: Draining %s evicts its pods
  - matches: '(^|[;&|]\s*)(sudo )?(systemctl )?reboot\s*($|[;&|])'
    ends: pods
    what: Rebooting %s stops its pods
  - matches: '\bnvidia-smi .*(--gpu-reset|-dgi|-dci|-mig [01])\b|\b(rmmod|modprobe -r) .*(nvidia|rebellions|rbln)'
    ends: device-pods
    what: The devices of %s must be idle for this
  - matches: '\bsystemctl restart (?<service>docker)\b'
    ends: service
  - matches: '\bkubectl label node (?<node>\S+) (?<key>[^\s=]+)=(?<value>\S*)'
    ends: label
  - matches: '\bkubectl (delete|set image) (?<kind>\w+ )?-n (?<namespace>\S+) (?<name>\S+)'
    ends: object
  - matches: '\bkubectl get (?<kind>\w+ )-n (?<namespace>\S+) (?<name>\S+) .*replace --force'
    ends: object
