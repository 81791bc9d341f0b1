cause: runtime.not-default
title: The pod does not use the vendor's container runtime
for: pod
if: "!has(pod.vendor) || pod.vendor.handler != ''"
layer: runtime
summary: >-
  {{ pod.inStack ? pod.owner.name : pod.name }} gets no driver: it does not use the
  {{ pod.node.runtime.handler }} runtime, which is not {{ pod.node.runtime.name }}'s default on
  {{ pod.node.name }}
explanation: >-
  Unless a handler is the default, only pods that select it with a RuntimeClass use it. nvidia-ctk
  makes it the default only with --set-as-default; k3s and the GPU Operator since 25.10 leave runc
  as the default. A pod under runc is still scheduled and given a GPU, and then finds no driver.
subjects:
  - "pod.inStack ? pod.owner : pod.ref"
  - "pod.node.runtime.name == 'docker' ? [pod.node] : []"
saw: pod.runtime.complaint
fixes:
  # With the plugin go the workloads, which would each need the class too: so its default comes first.
  - id: set-default
    title: "Make {{ pod.node.runtime.handler }} the default runtime{{ pod.node.runtime.watchesDropIns ? '' : ' and restart ' + pod.node.runtime.service }}"
    if: ["pod.role == 'plugin' || pod.node.runtime.name == 'docker'", "!has(pod.node.toolkit.pod)"]
    changes:
      - host: {setDefault: "true"}
      - restart: pod.node.runtime.dependants
  - id: name-class
    title: "Set its runtimeClassName to {{ has(pod.runtime.vendorClass) ? pod.runtime.vendorClass : pod.node.runtime.handler }}"
    if: pod.node.runtime.name != 'docker'
    notes: "{{ pod.role == 'plugin' ? 'Every workload that needs a GPU must then set it too.' : '' }}"
    changes:
      - if: "!has(pod.runtime.vendorClass)"
        create:
          apiVersion: node.k8s.io/v1
          kind: RuntimeClass
          metadata: {name: "{{ pod.node.runtime.handler }}"}
          handler: "{{ pod.runtime.vendorHandler }}"
      - podSpec:
          runtimeClassName: "{{ has(pod.runtime.vendorClass) ? pod.runtime.vendorClass : pod.node.runtime.handler }}"
  - id: name-class
    title: Set its runtimeClassName to {{ pod.node.runtime.handler }}
    if: pod.node.runtime.name != 'docker'
    notes: Check first that the class exists, with kubectl get runtimeclass.
    changes:
      - podSpec: {runtimeClassName: "{{ pod.node.runtime.handler }}"}
  - id: set-default
    title: Have the operator's toolkit configure Docker again
    if: [pod.node.runtime.name == 'docker', has(pod.node.toolkit.pod)]
    changes:
      - restart: pod.node.toolkit.pod
  - id: set-default-on-node
    title: Make it the default in a root shell on the node
    if: ["pod.role == 'plugin' || pod.node.runtime.name == 'docker'", "!has(pod.node.toolkit.pod)"]
    changes:
      - host: {setDefault: "true", onNode: true}
      - restart: pod.node.runtime.dependants
  - id: set-default-on-node
    title: Make it the default with nvidia-ctk
    if: [pod.node.runtime.name == 'docker', "!has(pod.node.toolkit.pod)"]
    notes: Unless live-restore is on, restarting Docker stops every container on the node.
    changes:
      - runOnNode:
          - nvidia-ctk runtime configure --runtime=docker --set-as-default
          - systemctl restart docker
      - restart: pod.node.runtime.dependants
---
cause: runtime.class-missing
title: A pod's RuntimeClass does not exist
for: controller
layer: runtime
summary: >-
  The RuntimeClass {{ controller.runtimeClass.name }} does not exist, so the API server rejects the
  pods of {{ controller.name }}
explanation: >-
  A handler on the nodes is not enough: pods refer to a RuntimeClass object, which someone has to
  create. The GPU Operator and k3s do; nvidia-ctk and the device plugin's chart do not. The error
  appears only in the controller's events.
fixes:
  - id: create-class
    title: Create the RuntimeClass {{ controller.runtimeClass.name }}
    notes: Its handler must be configured in the nodes' container runtime.
    changes:
      - create:
          apiVersion: node.k8s.io/v1
          kind: RuntimeClass
          metadata: {name: "{{ controller.runtimeClass.name }}"}
          handler: "{{ controller.runtimeClass.handler }}"
  - id: drop-class
    title: Remove runtimeClassName, if the vendor's handler is the default
    changes:
      - podSpec: {runtimeClassName: null}
---
cause: runtime.class-unsupported
title: The node does not support the pod's RuntimeClass, and does not need it
for: pod
layer: runtime
summary: >-
  {{ pod.name }} uses the RuntimeClass {{ pod.runtime.className }}, but {{ pod.node.runtime.name }}
  on {{ pod.node.name }}
  {{ pod.node.runtime.name == 'docker' ? 'does not support RuntimeClasses' : pod.node.runtime.otherWay != '' ? 'provides devices through ' + pod.node.runtime.otherWay + ' and has no such handler' : 'has no handler of that name' }}
explanation: >-
  With CDI, NRI, an OCI hook or a default handler, a pod gets its devices without a RuntimeClass,
  and cri-dockerd rejects every class. The RuntimeClass object may still exist. A pod that uses it
  is scheduled but never gets a sandbox.
fixes:
  - id: drop-class
    title: Remove its runtimeClassName
    notes: "{{ pod.node.runtime.name == 'docker' ? 'Docker must then have nvidia as its default-runtime.' : '' }}"
    changes:
      - podSpec: {runtimeClassName: null}
