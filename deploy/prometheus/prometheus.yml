# For deploy/compose, or any fixed list of servers. The alerts expect the job's name.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: bridgerec
    static_configs:
      - targets: ["server:9464"]
