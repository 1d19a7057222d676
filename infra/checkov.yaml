# What checkov checks, and the findings that are waived, each with its reason.
framework: [cloudformation]
file: [template.yaml, infra/gateway-logging.yaml]
skip-download: true
quiet: true
compact: true
skip-check:
  # Reserved concurrency. A new account has too little to reserve any, and the API's throttle bounds the load.
  - CKV_AWS_115
  # Dead-letter queues. They serve asynchronous calls, and only the schedules make those: the retry is the next minute's.
  - CKV_AWS_116
  # A VPC. The functions call only AWS's own APIs and the addresses in the settings, so it would add cost and shield nothing.
  - CKV_AWS_117
  # Customer-managed keys for the table, the secret and the logs. All are encrypted with keys that AWS manages.
  - CKV_AWS_119
  - CKV_AWS_149
  - CKV_AWS_158
  # A key for environment variables. They hold the names of resources, and no secret.
  - CKV_AWS_173
  # API caching. A cached answer would show a stale gate, or outlive a revoked key.
  - CKV_AWS_120
  # X-Ray. A request is one function and a few table calls, and a trace would cost more than a verdict.
  - CKV_AWS_73
  # Access logs for the bucket of failed records. It is private and versioned, and is empty in normal use.
  - CKV_AWS_18
  # Encrypting the alarm topic. CloudWatch cannot publish under the key that AWS manages, and alarms hold no task data.
  - CKV_AWS_26
  # Queue encryption. Both queues have SqsManagedSseEnabled, and this check knows only KMS keys.
  - CKV_AWS_27
