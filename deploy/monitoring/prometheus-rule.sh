#!/bin/sh
# Prints alerts.yaml as a PrometheusRule. kustomize cannot put a file into a field.
set -eu
cat <<END
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: streamer
spec:
END
sed 's/^/  /' "$(dirname "$0")/alerts.yaml"
