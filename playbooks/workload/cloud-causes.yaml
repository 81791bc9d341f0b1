cause: cloud.quota
title: The account's quota blocks the scale-up
for: pod
layer: hardware
summary:
  - >-
    The cloud account's quota blocks a new node for {{ pod.topOwner }}
explanation: >-
  New accounts often have a quota of zero for GPU machines. It is counted for each region and
  machine family, mostly in vCPUs, and separately for Spot. Once it is raised, the autoscaler tries
  again within half an hour.
saw: [pod.scaleUp.says, "pod.scaleUp.pools.map(each, each.quote)"]
fixes:
  - id: raise-quota
    title: Ask Azure for more of the quota shown in the error
    if: pod.scaleUp.cloud == 'aks'
    notes: FAMILY is the first column of the list. The second command needs the quota extension, and the provider Microsoft.Quota registered.
    changes:
      - run:
          - >-
            az vm list-usage --location {{ pod.scaleUp.region }} --query "[].[name.value,currentValue,limit]" --output table
          - >-
            az quota update --resource-name "FAMILY" --resource-type dedicated --limit-object value=VCPUS
            --scope /subscriptions/SUBSCRIPTION/providers/Microsoft.Compute/locations/{{ pod.scaleUp.region }}
  - id: raise-quota
    title: Ask AWS for more vCPUs of that instance family
    if: pod.scaleUp.cloud == 'eks'
    changes:
      - run:
          - >-
            aws service-quotas list-service-quotas --service-code ec2 --region {{ pod.scaleUp.region }}
            --query "Quotas[?contains(QuotaName, 'Instance')].[QuotaCode,Value,QuotaName]" --output table
          - >-
            aws service-quotas request-service-quota-increase --service-code ec2
            --region {{ pod.scaleUp.region }} --quota-code CODE --desired-value VCPUS
  - id: raise-quota
    title: Find the exhausted quota, and ask for more on the console's Quotas page
    if: pod.scaleUp.cloud == 'gke'
    changes:
      - run:
          - >-
            gcloud compute regions describe {{ pod.scaleUp.region }} --flatten quotas
            --format "table(quotas.metric,quotas.usage,quotas.limit)"
  - id: raise-quota
    title: Find out which quota it is, and ask the cloud for more
    changes:
      - run:
          - >-
            kubectl get configmap -n kube-system cluster-autoscaler-status -o yaml
---
cause: cloud.capacity
title: The cloud has no capacity for this machine type in the zone
for: pod
layer: hardware
summary:
  - >-
    The cloud has no capacity for a new node for {{ pod.topOwner }}
explanation: >-
  The cloud has run out of this size in this zone, or does not offer it there. Quota is not the
  problem. The autoscaler keeps trying; a second pool in another zone or of another size gives it
  a choice, and a capacity reservation a guarantee.
saw: [pod.scaleUp.says, "pod.scaleUp.pools.map(each, each.quote)"]
fixes:
  - id: other-zone
    title: Let the NodePool use more zones, instance types or on-demand capacity
    if: pod.scaleUp.provider == 'karpenter'
    changes:
      - run:
          - >-
            kubectl edit nodepools.karpenter.sh {{ pod.scaleUp.pool }}
  - id: other-zone
    title: Add a pool in another zone, or of another size
    if: pod.scaleUp.cloud == 'aks'
    changes:
      - run:
          - >-
            az vm list-skus --location {{ pod.scaleUp.region }} --size Standard_N --all --output table
          - >-
            az aks nodepool add --resource-group GROUP --cluster-name CLUSTER --name gpu2
            --node-vm-size SIZE --zones ZONE --node-count 1 --enable-cluster-autoscaler --min-count 0 --max-count 2
  - id: other-zone
    title: Find the zones that offer the type, and add a node group there
    if: pod.scaleUp.cloud == 'eks'
    changes:
      - run:
          - >-
            aws ec2 describe-instance-type-offerings --region {{ pod.scaleUp.region }}
            --location-type availability-zone --filters Name=instance-type,Values=TYPE
  - id: other-zone
    title: Let the pool use other zones that have the GPU
    if: pod.scaleUp.cloud == 'gke'
    notes: ZONES replaces the pool's zones, and the nodes in a zone that it leaves out are deleted. List the current ones too.
    changes:
      - run:
          - >-
            gcloud compute accelerator-types list --filter zone:{{ pod.scaleUp.region }}
          - >-
            gcloud container node-pools describe {{ pod.scaleUp.pool }} --cluster CLUSTER --location LOCATION --format "value(locations)"
          - >-
            gcloud container node-pools update {{ pod.scaleUp.pool }} --cluster CLUSTER --location LOCATION --node-locations ZONES
  - id: other-zone
    title: Find out which pool failed, and add one in another zone
    changes:
      - run:
          - >-
            kubectl get configmap -n kube-system cluster-autoscaler-status -o yaml
---
cause: cloud.pool-at-max
title: The pod's node pool is at its maximum size
for: pod
layer: scheduler
summary:
  - >-
    {{ pod.topOwner }} waits for {{ pod.scheduling.wanted }}, and
    {{ pod.scaleUp.pool == 'POOL' ? 'the pool that has them' : 'pool ' + pod.scaleUp.pool }} is at
    its maximum size
explanation: >-
  The pool's nodes are full, and the autoscaler cannot add more. Raise the maximum, which costs
  money and needs quota, or wait for a pod to release its devices.
saw: [pod.scaleUp.says, "pod.scaleUp.pools.map(each, each.quote)", pod.scheduling.contention.holders]
fixes:
  - id: raise-maximum
    title: Raise the NodePool's spec.limits
    if: pod.scaleUp.provider == 'karpenter'
    changes:
      - run:
          - >-
            kubectl edit nodepools.karpenter.sh {{ pod.scaleUp.pool }}
  - id: raise-maximum
    title: Raise the pool's maximum
    if: pod.scaleUp.cloud == 'aks'
    changes:
      - run:
          - >-
            az aks nodepool update --resource-group GROUP --cluster-name CLUSTER --name {{ pod.scaleUp.pool }}
            --update-cluster-autoscaler --min-count {{ pod.scaleUp.minimum }} --max-count {{ pod.scaleUp.raisedMaximum }}
  - id: raise-maximum
    title: Raise the node group's maximum
    if: pod.scaleUp.cloud == 'eks'
    changes:
      - run:
          - >-
            aws eks update-nodegroup-config --cluster-name CLUSTER --nodegroup-name {{ pod.scaleUp.pool }}
            --scaling-config maxSize={{ pod.scaleUp.raisedMaximum }}
  - id: raise-maximum
    title: Raise the pool's maximum
    if: pod.scaleUp.cloud == 'gke'
    notes: These limits apply to each zone. A pool with limits for all zones together takes --total-min-nodes and --total-max-nodes.
    changes:
      - run:
          - >-
            gcloud container node-pools update {{ pod.scaleUp.pool }} --cluster CLUSTER --location LOCATION --enable-autoscaling
            --min-nodes {{ pod.scaleUp.minimum }} --max-nodes {{ pod.scaleUp.raisedMaximum }}
  - id: raise-maximum
    title: Raise the maximum in the autoscaler's --nodes flag, or at the cloud
    changes:
      - run:
          - >-
            kubectl get configmap -n kube-system cluster-autoscaler-status -o yaml
---
cause: cloud.template-lacks-device
title: The autoscaler's template for an empty pool is missing the device
for: pod
layer: scheduler
summary:
  - >-
    The autoscaler does not know that a node of
    {{ size(pod.scaleUp.poolsWithoutDevice) > 0 ? pod.scaleUp.poolsWithoutDevice[0].name : 'an empty pool' }} would have
    {{ pod.scheduling.wanted }} for {{ pod.topOwner }}
  - >-
    The autoscaler knows of no pool whose nodes would have {{ pod.scheduling.wanted }}
explanation: >-
  With no node to copy, the autoscaler builds a template from the pool's machine type and tags. If
  that has no such device, it never scales the pool up from zero. A node-template tag tells it; so
  does keeping one node.
saw: [pod.scaleUp.says, "pod.scaleUp.pools.map(each, each.quote)"]
fixes:
  - id: tag-template
    title: Tag the pool's node-template with the device
    if: pod.scaleUp.cloud == 'aks'
    notes: --tags replaces all of the pool's tags. Put those that the first command prints in place of OTHER_TAGS, each as key=value.
    changes:
      - run:
          - >-
            az aks nodepool show --resource-group GROUP --cluster-name CLUSTER --name {{ pod.scaleUp.pool }} --query tags
          - >-
            az aks nodepool update --resource-group GROUP --cluster-name CLUSTER --name {{ pod.scaleUp.pool }} --tags OTHER_TAGS
            {{ 'k8s.io_cluster-autoscaler_node-template_resources_' + pod.scaleUp.resource.replace('/', '_') }}=DEVICES_PER_NODE
  - id: tag-template
    title: Keep one node, so that the autoscaler needs no node-template
    if: pod.scaleUp.cloud == 'gke'
    notes: A higher minimum alone adds no node, so the second command does. These numbers hold for each of the pool's zones.
    changes:
      - run:
          - >-
            gcloud container node-pools update {{ pod.scaleUp.pool }} --cluster CLUSTER --location LOCATION --enable-autoscaling
            --min-nodes 1 --max-nodes MAXIMUM
          - >-
            gcloud container clusters resize CLUSTER --location LOCATION --node-pool {{ pod.scaleUp.pool }} --num-nodes 1
  - id: tag-template
    title: Tag the Auto Scaling group's node-template with the device
    changes:
      - run:
          - >-
            aws autoscaling create-or-update-tags --tags
            ResourceId={{ size(pod.scaleUp.poolsWithoutDevice) > 0 ? pod.scaleUp.poolsWithoutDevice[0].name : 'GROUP' }},ResourceType=auto-scaling-group,Key=k8s.io/cluster-autoscaler/node-template/resources/{{ pod.scaleUp.resource }},Value=DEVICES_PER_NODE,PropagateAtLaunch=false
