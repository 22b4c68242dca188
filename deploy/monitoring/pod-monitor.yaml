apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: streamer
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {app.kubernetes.io/name: streamer}
  podMetricsEndpoints:
    - port: metrics
      interval: 15s
      relabelings:
        # A pod keeps its name across restarts, but not its address.
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_name], targetLabel: instance}
