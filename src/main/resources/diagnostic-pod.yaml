# The spec of every pod that gpumedic starts on a node, or prints for you to start.
hostPID: true
hostNetwork: true
dnsPolicy: Default
restartPolicy: Never
terminationGracePeriodSeconds: 0
automountServiceAccountToken: false
enableServiceLinks: false
tolerations: [{operator: Exists}]
volumes: [{name: host, hostPath: {path: /}}]
containers:
  - imagePullPolicy: IfNotPresent
    # Written out, so that no default makes the pod too big for a full node.
    resources: {requests: {cpu: "0", memory: "0"}}
    securityContext: {privileged: true, runAsUser: 0}
