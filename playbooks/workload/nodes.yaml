id: cordon
title: An accelerator node is cordoned
for: node
when: node.cordoned
steps:
  - ask: Is it healthy?
    layer: kubelet
    byHand: kubectl describe node {{ node.name }}
    follow: node-health
  - ask: Is it free of a stuck driver upgrade?
    layer: driver
    byHand: kubectl get node {{ node.name }} -L nvidia.com/gpu-driver-upgrade-state
    follow: driver-upgrade
  - follow: quarantine
  - follow: node-condition
  - ask: Is it cordoned only because an autoscaler or an upgrade is working on it?
    layer: scheduler
    byHand: kubectl get node {{ node.name }} -o yaml
    ok: >-
      node.impaired
      || node.leaving
      || node.operands.upgrade.underway
    saw:
      - text: cordoned, with {{ node.allocatableDevices }} in Allocatable
    otherwise: node.cordoned
---
cause: node.cordoned
title: An accelerator node is cordoned
for: node
layer: scheduler
summary:
  - >-
    {{ node.name }} is cordoned, so no new pod gets its
    {{ has(node.vendor) ? count(node.allocatableDevices, node.vendor.device) : 'devices' }}
explanation: >-
  A cordoned node keeps its pods and takes no new ones. A drain leaves it cordoned, and nothing
  uncordons it when the maintenance is over.
severity: warning
errorWhenPodsWait: true
fixes:
  - id: uncordon
    title: Uncordon it
    notes: No reason is recorded. Make sure that the work on it is done.
    changes:
      - cordon: false
---
id: accelerator-node-use
title: An accelerator node also runs ordinary pods
for: node
when: [node.ready, "!node.impaired"]
steps:
  - ask: Is it outside AKS's system pools?
    layer: scheduler
    byHand: kubectl get nodes -L kubernetes.azure.com/mode
    if: "'kubernetes.azure.com/mode' in node.labels"
    ok: node.labels['kubernetes.azure.com/mode'].lowerAscii() != 'system'
    saw:
      - text: kubernetes.azure.com/mode={{ node.labels['kubernetes.azure.com/mode'] }}
    otherwise: cloud.system-pool
  - ask: Does a taint keep ordinary pods off it?
    layer: scheduler
    byHand: kubectl get pods -A --field-selector spec.nodeName={{ node.name }}
    if: "node.taints.all(taint, taint.effect == 'PreferNoSchedule') && cluster.capacity.hasOrdinaryNodes"
    ok: size(node.usage.ordinaryPods) == 0
    saw:
      - text: >-
          no taint; {{ count(size(node.usage.ordinaryPods), 'pod') }} without accelerators, requesting
          {{ node.usage.ordinaryShare }}% of its CPU or memory
    otherwise: node.untainted
---
cause: cloud.system-pool
title: GPUs are in an AKS system pool
for: node
layer: scheduler
summary:
  - >-
    {{ node.name }} has GPUs and is in a system pool, which cannot scale to zero
explanation: >-
  AKS keeps a system pool running for CoreDNS and its other pods, so these machines are paid for
  even when no GPU is in use. Add a small system pool for them, and make this one a user pool.
severity: advice
groupBy: "{{ node.labels['kubernetes.azure.com/agentpool'] }}"
fixes:
  - id: user-pool
    title: Add a small system pool, and make this one a user pool
    changes:
      - run:
          - >-
            az aks nodepool add --resource-group GROUP --cluster-name CLUSTER --name systempool
            --mode System --node-vm-size Standard_D4ds_v5 --node-count 2
          - >-
            az aks nodepool update --resource-group GROUP --cluster-name CLUSTER
            --name {{ node.labels['kubernetes.azure.com/agentpool'] }} --mode User
---
cause: node.untainted
title: Ordinary pods can fill an accelerator node
for: node
layer: scheduler
summary:
  - >-
    {{ node.name }} has no taint, so ordinary pods can take the CPU and memory that its devices
    need
explanation: >-
  Devices are of no use once other pods have requested their node's CPU or memory, and such pods
  keep an autoscaler from removing a costly node. A taint named after the resource keeps them off;
  the vendors' own components tolerate it.
severity: advice
fixes:
  - id: taint
    title: Taint it, so that only pods that tolerate {{ node.vendor.resource }} go there
    notes: >-
      Running pods stay. Give your accelerator workloads the toleration first, unless the
      ExtendedResourceToleration admission plugin adds it, as on GKE and EKS.
    changes:
      - taint: "{{ node.vendor.resource }}=present:NoSchedule"
