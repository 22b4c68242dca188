apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: streamer
spec:
  maxUnavailable: 1
  # While Kafka is away no pod is ready, and that should not block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: streamer}
