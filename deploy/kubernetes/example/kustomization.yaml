apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: streamer
resources: [../base]
components:
  # Needs the Prometheus Operator.
  - ../../monitoring
  # Needs KEDA, and the monitoring.
  - ../autoscaling
  # Only if config.yaml has hypotheses.
  # - ../hypotheses
images:
  - {name: forum-streamer, newName: registry.example.com/forum-streamer, newTag: 0.1.0}
# Its name gains a hash of the file, so a change restarts the pods one at a time.
configMapGenerator:
  - {name: streamer, files: [config.yaml]}
