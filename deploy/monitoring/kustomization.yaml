# Here, because kustomize reads no file outside its folder. prometheus-rule.sh gives the alerts.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [pod-monitor.yaml]
configMapGenerator:
  - name: streamer-dashboard
    files: [streamer.json=dashboard.json]
    options:
      disableNameSuffixHash: true
      # What the sidecar of Grafana's Helm chart looks for.
      labels: {grafana_dashboard: "1"}
