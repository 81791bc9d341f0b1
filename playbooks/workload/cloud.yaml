id: scale-up
title: An autoscaler adds no node for a waiting pod
for: pod
steps:
  - ask: Has the cloud accepted every request for a new node?
    layer: hardware
    byHand: kubectl get configmap -n kube-system cluster-autoscaler-status -o yaml
    signatures: cloud-error
    read: pod.scaleUp.failures
  - ask: Is the pool free of a failed scale-up?
    layer: hardware
    byHand: kubectl get configmap -n kube-system cluster-autoscaler-status -o yaml
    ok: "!pod.scaleUp.backingOff"
    saw: pod.scaleUp.failures
    otherwise: [cloud.capacity, cloud.quota]
  - ask: Does it spell the device's name as the vendor does?
    layer: scheduler
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    ok: pod.scaleUp.objection.obstacle != 'resource-name'
    saw: pod.scheduling.request
    otherwise: [workload.resource-name-mismatch, cloud.template-lacks-device]
  - ask: Does it tolerate the taints of an empty pool?
    layer: scheduler
    byHand: kubectl get events -n {{ pod.namespace }} --field-selector involvedObject.name={{ pod.name }}
    ok: pod.scaleUp.objection.obstacle != 'taint'
    saw: pod.scheduling.request
    otherwise: workload.taint-not-tolerated
  - ask: Does its selector match an empty pool's nodes?
    layer: scheduler
    byHand: kubectl get events -n {{ pod.namespace }} --field-selector involvedObject.name={{ pod.name }}
    ok: pod.scaleUp.objection.obstacle != 'selector'
    saw: pod.scheduling.request
    otherwise: [workload.selector-mismatch, cloud.template-lacks-device]
  - ask: Would those nodes have enough CPU and memory for it?
    layer: scheduler
    byHand: kubectl get events -n {{ pod.namespace }} --field-selector involvedObject.name={{ pod.name }}
    ok: pod.scaleUp.objection.obstacle != 'other-resource-size'
    saw: pod.scheduling.request
    otherwise: workload.other-resource-short
  - ask: Would those nodes have as many devices as it requests?
    layer: scheduler
    byHand: kubectl get events -n {{ pod.namespace }} --field-selector involvedObject.name={{ pod.name }}
    # Only AWS's templates come from tags. Elsewhere the machine type gives the count.
    if: ["pod.devices.exists(name, pod.devices[name] > 1)", "pod.scaleUp.cloud in ['aks', 'gke']"]
    ok: size(pod.scaleUp.poolsWithoutDevice) == 0
    saw: pod.scheduling.request
    otherwise: [workload.request-exceeds-node, cloud.template-lacks-device]
  - ask: Does the autoscaler expect an empty pool's nodes to have the device?
    layer: scheduler
    byHand: kubectl get events -n {{ pod.namespace }} --field-selector involvedObject.name={{ pod.name }}
    if: "!(pod.scheduling.lastingObstacle in ['size', 'claim'])"
    ok: size(pod.scaleUp.poolsWithoutDevice) == 0
    saw: pod.scheduling.request
    otherwise: cloud.template-lacks-device
  - ask: Can a matching pool still scale up?
    layer: scheduler
    byHand: kubectl get configmap -n kube-system cluster-autoscaler-status -o yaml
    if: "pod.scheduling.obstacle != 'none' && !pod.scaleUp.perhapsAtMaximum"
    ok: "!pod.scaleUp.atMaximum"
    saw: pod.scheduling.request
    otherwise: cloud.pool-at-max
  - ask: Is the autoscaler free of messages about a maximum size?
    layer: scheduler
    byHand: kubectl get events -n {{ pod.namespace }} --field-selector involvedObject.name={{ pod.name }}
    follow: scale-up-limit
---
id: scale-up-limit
title: The autoscaler reports a maximum, but not for which pool
for: pod
steps:
  - ask: Is every pool below its maximum?
    layer: scheduler
    byHand: kubectl get events -n {{ pod.namespace }} --field-selector involvedObject.name={{ pod.name }}
    ok: "!pod.scaleUp.perhapsAtMaximum || pod.scheduling.obstacle == 'none'"
    saw: pod.scheduling.request
    otherwise: [cloud.pool-at-max, workload.devices-in-use]
---
signature: cloud-quota-exceeded
in: cloud-error
matches: >-
  (?i)exceeding approved .*quota|Insufficient\w* ?(regional )?vcpu ?quota|quota[._]?exceeded|(GCE|subscription level .*) quota|Quota '[^']+' exceeded|VcpuLimitExceeded|more vCPU capacity than your current vCPU limit|Max ?Spot ?Instance ?Count ?Exceeded|InstanceLimitExceeded|SubscriptionQuotaReached
means: >-
  The account's quota does not allow the machine. Azure has one for each family and one for the
  region, AWS separate ones for on-demand and Spot, and Google one for each GPU model. Retrying
  does not help.
candidates: [cloud.quota]
---
signature: cloud-out-of-capacity
in: cloud-error
matches: >-
  (?i)Allocation ?Failed|Overconstrained\w*AllocationRequest|SkuNotAvailable|not have sufficient .*capacity|Insufficient ?(Instance)? ?Capacity|UnfulfillableCapacity|no Spot capacity|RESOURCE_POOL_EXHAUSTED|GCE out of resources|out\.of\.resources|not have enough resources available|stockout
means: >-
  The zone has no capacity for this machine type now. More quota does not help; another zone or size
  may.
candidates: [cloud.capacity]
---
signature: autoscaler-backs-off
in: autoscaler-event
matches: >-
  in backoff after failed scale-up
means: >-
  The cloud refused a node for some pool, and the autoscaler waits before it tries again. The
  ConfigMap kube-system/cluster-autoscaler-status has the error.
candidates: [cloud.capacity, cloud.quota]
---
signature: autoscaler-at-maximum
in: autoscaler-event
matches: >-
  max node group size reached|exceed limits for (nodepool|provisioner)
means: >-
  A pool is at its maximum size. The message counts all pools, so it may be one that has no
  accelerators.
candidates: [cloud.pool-at-max]
---
signature: autoscaler-expects-no-device
in: autoscaler-event
matches: >-
  didn't trigger scale-up.*Insufficient [\w.-]+/
means: >-
  A new node of these pools would not have the device, as far as the autoscaler knows. For a pool
  at zero it knows only what the pool's template says.
candidates: [cloud.template-lacks-device, workload.request-exceeds-node, workload.no-accelerator-nodes]
---
signature: karpenter-resource-not-registered
in: autoscaler-event
matches: >-
  Resource "[^"]+" was requested but not registered
means: >-
  Karpenter's node has joined, and no device plugin advertises this resource on it.
candidates: [plugin.not-installed, plugin.taint-not-tolerated, workload.resource-name-mismatch]
