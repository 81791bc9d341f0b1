# How a node's cloud and operating system are recognised. In each list the first match decides.
table: platforms
clouds:
  - {name: aks, labels: [kubernetes.azure.com/cluster, kubernetes.azure.com/agentpool]}
  - {name: gke, labels: cloud.google.com/gke-nodepool}
  - {name: eks, labels: eks.amazonaws.com/nodegroup, kubelet: -eks-}
# Provider ids under which an instance type means what the public cloud says.
publicProviders: '^($|aws|gce|azure|oci)'
# Machines that come without accelerators. Google's N1 can be given some.
cpuMachines: ['[cimrtxz]\d[\w-]*\.\w+', '(?i:Standard_[A-M].*)', '(e2|[cmnt][2-9][ad]?)-\w+-\d+.*', 'e2-\w+']
poolLabels:
  - kubernetes.azure.com/agentpool
  - eks.amazonaws.com/nodegroup
  - cloud.google.com/gke-nodepool
  - karpenter.sh/nodepool
  - nodepool
  - pool
immutable: [CoreOS, Talos, Bottlerocket, Container-Optimized, Flatcar]
packageManagers:
  - {name: apt, matches: [Ubuntu, Debian]}
  - {name: zypper, matches: SUSE, unless: Micro}
  - {name: yum, matches: ['Amazon Linux 2\b', 'CentOS Linux 7\b', '(Red Hat|Oracle).* 7\.\d']}
  - {name: dnf, matches: [Red Hat, Rocky, Alma, CentOS, Fedora, Amazon Linux, Oracle, Azure Linux, Mariner]}
