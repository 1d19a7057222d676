AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Quorate, the approval gate for work done by AI agents

Parameters:
  AlarmEmail:
    Description: An address to subscribe to the alarms. Leave it empty to subscribe to the topic yourself.
    Type: String
    Default: ""
  RequestsPerSecond:
    Description: The steady rate that the API admits on each route
    Type: Number
    Default: 200
    MinValue: 1
  RequestBurst:
    Description: The burst that the API admits on each route
    Type: Number
    Default: 400
    MinValue: 1
  LogRetentionDays:
    Description: How long function logs and access logs are kept
    Type: Number
    Default: 30
    AllowedValues: [7, 14, 30, 90, 180, 365, 731]
  MaxReadUnits:
    Description: The most read units that the table serves in a second
    Type: Number
    Default: 20000
    MinValue: 1
  MaxWriteUnits:
    Description: The most write units that the table serves in a second
    Type: Number
    Default: 10000
    MinValue: 1
  DomainName:
    Description: A custom domain for the API and the board, such as quorate.example.com
    Type: String
    Default: ""
  CertificateArn:
    Description: The certificate for DomainName, in Certificate Manager in the stack's region
    Type: String
    Default: ""
  StreamRetrySeconds:
    Description: The age at which a stream record is set aside. Until then one that fails is retried, and later records wait behind it.
    Type: Number
    Default: 3600
    MinValue: 60
    MaxValue: 82800 # The stream itself keeps a record for a day.
  RestoreBucket:
    Description: The bucket of an export to restore. Any change to this or to RestorePrefix moves the stack to a new table, and keeps the old one.
    Type: String
    Default: ""
  RestorePrefix:
    Description: The folder of the export's data files, such as AWSDynamoDB/EXPORT-ID/data/
    Type: String
    Default: ""

Rules:
  DomainNeedsCertificate:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: DomainName needs CertificateArn.
  RestoreNeedsBoth:
    RuleCondition: !Not [!Equals [!Ref RestoreBucket, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref RestorePrefix, ""]]
        AssertDescription: RestoreBucket needs RestorePrefix, or every file in the bucket would be imported.

Conditions:
  IsRestored: !Not [!Equals [!Ref RestoreBucket, ""]]
  HasDomain: !Not [!Equals [!Ref DomainName, ""]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Globals:
  Function:
    Runtime: provided.al2023
    Architectures: [arm64]
    Handler: bootstrap
    # Memory buys processor time, which a cold start's TLS handshakes need.
    MemorySize: 256
    Timeout: 15
    LoggingConfig: {LogGroup: !Ref FunctionLogs}
    Environment:
      Variables:
        QUORATE_STACK: !Ref AWS::StackName
        QUORATE_TABLE: !Ref Table
        QUORATE_SIGNING_SECRET: !Ref SigningSecret
        QUORATE_EVENT_BUS: !Ref EventBus
        QUORATE_OUTBOX: !Ref Outbox
  Api:
    # Without this, SAM adds a second stage that has neither throttling nor logs.
    OpenApiVersion: 3.0.1

Resources:
  # Data

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain # Even when a first deploy fails, since its rollback could not delete a protected table.
    UpdateReplacePolicy: Retain
    Properties:
      DeletionProtectionEnabled: true
      BillingMode: PAY_PER_REQUEST
      OnDemandThroughput: {MaxReadRequestUnits: !Ref MaxReadUnits, MaxWriteRequestUnits: !Ref MaxWriteUnits}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      StreamSpecification: {StreamViewType: NEW_IMAGE}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      SSESpecification: {SSEEnabled: true}
      ImportSourceSpecification: !If
        - IsRestored
        - {InputFormat: DYNAMODB_JSON, InputCompressionType: GZIP, S3BucketSource: {S3Bucket: !Ref RestoreBucket, S3KeyPrefix: !Ref RestorePrefix}}
        - !Ref AWS::NoValue

  SigningSecret:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: Signs Quorate's session and run tokens
      GenerateSecretString: {PasswordLength: 64, ExcludePunctuation: true}

  EventBus:
    Type: AWS::Events::EventBus
    Properties:
      Name: !Ref AWS::StackName

  # A receiver's failure is postponed as a new message. So only one that the function itself keeps failing on is dead.
  Outbox:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MaximumMessageSize: 1048576
      VisibilityTimeout: 360 # Six times the function's time-out, as Lambda advises.
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 20}

  DeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MaximumMessageSize: 1048576
      MessageRetentionPeriod: 1209600

  # Stream records that failed every retry wait here for `quorate replay`.
  FailedRecords:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration: {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      VersioningConfiguration: {Status: Enabled}
      LifecycleConfiguration:
        Rules:
          - {Id: ForgetReplayed, Status: Enabled, NoncurrentVersionExpiration: {NoncurrentDays: 7}, ExpiredObjectDeleteMarker: true}

  FailedRecordsPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref FailedRecords
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt FailedRecords.Arn, !Sub "${FailedRecords.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: false}}

  # The API

  Gateway:
    Type: AWS::Serverless::Api
    Properties:
      Name: !Ref AWS::StackName
      StageName: live
      EndpointConfiguration: {Type: REGIONAL}
      DisableExecuteApiEndpoint: false # The default, but cfn-lint cannot read this API without it.
      # Every body passes as bytes. As text, one that is not UTF-8 would be mangled.
      BinaryMediaTypes: ["*~1*"]
      MinimumCompressionSize: 4096
      MethodSettings:
        - {HttpMethod: "*", ResourcePath: /*, ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: !Ref RequestBurst}
      AccessLogSetting:
        DestinationArn: !GetAtt AccessLogs.Arn
        # No header, query or body, so no credential.
        Format: >-
          {"id":"$context.requestId","time":"$context.requestTime","ip":"$context.identity.sourceIp",
          "method":"$context.httpMethod","path":"$context.path","status":"$context.status",
          "ms":"$context.responseLatency","error":"$context.error.responseType"}
      # The gateway's own refusals take the shape of Quorate's. Its 413 cannot be changed, and a DEFAULT_4XX would mislabel a firewall's 403.
      GatewayResponses:
        MISSING_AUTHENTICATION_TOKEN:
          StatusCode: "404"
          ResponseTemplates:
            application/json: '{"error": "there is no such route; /openapi.json lists them", "code": "not_found", "request_id": "$context.requestId"}'
        THROTTLED:
          StatusCode: "503"
          ResponseParameters: {Headers: {Retry-After: "'1'"}}
          ResponseTemplates:
            application/json: '{"error": "there are too many requests just now; try again shortly (request $context.requestId)", "code": "unavailable", "request_id": "$context.requestId"}'
        DEFAULT_5XX:
          StatusCode: "503"
          ResponseParameters: {Headers: {Retry-After: "'1'"}}
          ResponseTemplates:
            application/json: '{"error": "the service did not answer; look before you repeat a change (request $context.requestId)", "code": "unavailable", "request_id": "$context.requestId"}'

  Domain:
    Type: AWS::ApiGateway::DomainName
    Condition: HasDomain
    Properties:
      DomainName: !Ref DomainName
      RegionalCertificateArn: !Ref CertificateArn
      EndpointConfiguration: {Types: [REGIONAL]}
      SecurityPolicy: TLS_1_2

  DomainMapping:
    Type: AWS::ApiGateway::BasePathMapping
    Condition: HasDomain
    Properties: {DomainName: !Ref Domain, RestApiId: !Ref Gateway, Stage: !Ref Gateway.Stage}

  # Functions

  RecordDecisionFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-recordDecision
      Description: Records a verdict, and moves the task if that makes a quorum
      CodeUri: build/recordDecision.zip
      Policies: [!Ref ChangeTasks, !Ref CheckTokens]
      Events:
        Approve: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: POST, Path: "/api/v1/office/tasks/{id}/approve"}}
        RequestChanges: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: POST, Path: "/api/v1/office/tasks/{id}/request-changes"}}
        Decide: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: POST, Path: "/api/v1/office/tasks/{id}/decisions"}}

  QuorumSnapshotFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-quorumSnapshot
      Description: Says whether a task waits, for whom, and why
      CodeUri: build/quorumSnapshot.zip
      Policies:
        - !Ref CheckTokens
        - Statement:
            - {Effect: Allow, Action: [dynamodb:GetItem, dynamodb:BatchGetItem], Resource: !GetAtt Table.Arn}
      Events:
        Quorum: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: GET, Path: "/api/v1/office/tasks/{id}/quorum"}}

  ClaimSeatFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-claimSeat
      Description: Gives a task's seats and takes them away
      CodeUri: build/claimSeat.zip
      Policies: [!Ref ChangeTasks, !Ref CheckTokens]
      Events:
        Claim: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: POST, Path: "/api/v1/office/tasks/{id}/seats"}}
        Remove: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: DELETE, Path: "/api/v1/office/tasks/{id}/seats/{role}/{participant}"}}

  ReassignFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-reassign
      Description: Changes who runs a task
      CodeUri: build/reassign.zip
      Policies: [!Ref ChangeTasks, !Ref CheckTokens]
      Events:
        Reassign: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: POST, Path: "/api/v1/office/tasks/{id}/reassign"}}

  McpFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-mcp
      Description: Serves the tools that agents call
      CodeUri: build/mcp.zip
      Policies:
        - !Ref ChangeTasks
        - !Ref CheckTokens
        - Statement:
            - Effect: Allow
              Action: dynamodb:PutItem
              Resource: !GetAtt Table.Arn
              Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [key-uses]}}
      Events:
        Mcp: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: ANY, Path: "/mcp"}}

  ApiFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-api
      Description: Serves the board, and every route that has no function of its own
      CodeUri: build/api.zip
      Policies:
        - !Ref ChangeTasks
        - !Ref UseOutbox
        - !Ref CheckTokens
        - Statement:
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt Table.Arn
              Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [keys, "key#*", key-uses, workflows, "workflow#*", "source#*", agents, "cast#*", people, groups, "group#*", rechecks, "audit#changes"]}}
      Events:
        # A catch-all at each level, so that no route depends on the gateway backing out of a closer match.
        Board: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: ANY, Path: "/"}}
        BelowRoot: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: ANY, Path: "/{proxy+}"}}
        BelowOffice: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: ANY, Path: "/api/v1/office/{proxy+}"}}
        Tasks: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: ANY, Path: "/api/v1/office/tasks"}}
        Task: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: ANY, Path: "/api/v1/office/tasks/{id}"}}
        BelowTask: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: ANY, Path: "/api/v1/office/tasks/{id}/{proxy+}"}}
        Decisions: {Type: Api, Properties: {RestApiId: !Ref Gateway, Method: GET, Path: "/api/v1/office/tasks/{id}/decisions"}}

  TerminateSessionsFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-terminateSessions
      Description: Ends the sessions of those who no longer take part, and carries changes of agents, people and groups to open tasks
      CodeUri: build/terminateSessions.zip
      Timeout: 60
      Policies:
        - !Ref ChangeTasks
        - !Ref ReadStream
        - Statement:
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt Table.Arn
              # It records how far a recheck has come, tells a person's groups that they are disabled, and tells open boards that a group has changed.
              Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: [rechecks, groups, "group#*", changes]}}

  TerminateSessionsReader:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref TerminateSessionsFunction
      EventSourceArn: !GetAtt Table.StreamArn
      FilterCriteria:
        Filters:
          - Pattern: '{"dynamodb": {"NewImage": {"signal": {"S": ["loss", "recheck", "canary"]}}}}'
      StartingPosition: TRIM_HORIZON
      BatchSize: 10 # One record of a recheck is work on 25 tasks.
      FunctionResponseTypes: [ReportBatchItemFailures]
      BisectBatchOnFunctionError: true
      MaximumRetryAttempts: -1 # Age ends the retries, since no count promises to outlast an outage.
      MaximumRecordAgeInSeconds: !Ref StreamRetrySeconds
      DestinationConfig: {OnFailure: {Destination: !GetAtt FailedRecords.Arn}}
      MetricsConfig: {Metrics: [EventCount]}

  DispatchFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-dispatch
      Description: Keeps lists and inboxes up to date, and fills the outbox
      CodeUri: build/dispatch.zip
      Timeout: 60
      Policies:
        - !Ref ChangeTasks
        - !Ref UseOutbox
        - !Ref ReadStream
        - Statement:
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:BatchWriteItem]
              Resource: !GetAtt Table.Arn
              Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: ["list#*", "audit#ends#*", changes]}}

  DispatchReader:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref DispatchFunction
      EventSourceArn: !GetAtt Table.StreamArn
      FilterCriteria:
        Filters:
          - Pattern: '{"dynamodb": {"NewImage": {"signal": {"S": ["entry", "loss", "canary"]}}}}'
      StartingPosition: TRIM_HORIZON
      BatchSize: 100 # With no batching window, so that an inbox never waits for a batch to fill.
      FunctionResponseTypes: [ReportBatchItemFailures]
      BisectBatchOnFunctionError: true
      MaximumRetryAttempts: -1 # Age ends the retries, since no count promises to outlast an outage.
      MaximumRecordAgeInSeconds: !Ref StreamRetrySeconds
      DestinationConfig: {OnFailure: {Destination: !GetAtt FailedRecords.Arn}}
      MetricsConfig: {Metrics: [EventCount]}

  SweepFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-sweep
      Description: Expires leases, reminds, escalates, marks overdue rounds, and counts the tasks that need a person
      CodeUri: build/sweep.zip
      Timeout: 55
      # The next minute's sweep is the retry.
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Policies:
        - !Ref ChangeTasks
        - Statement:
            # It removes entries of its own list that no task wants, sends the canary, expires keys and memberships, and upgrades a store of an earlier format.
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt Table.Arn
              Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: ["list#due#*", canary, format, rechecks, people, keys, "key#*", key-uses, agents, groups, "group#*"]}}
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}

  NotifyFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-notify
      Description: Delivers the outbox's messages
      CodeUri: build/notify.zip
      Timeout: 60
      Environment:
        Variables:
          QUORATE_URL: !If [HasDomain, !Sub "https://${DomainName}", !Sub "https://${Gateway}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live"]
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Policies:
        - !Ref ChangeTasks
        - !Ref UseOutbox
        - Statement:
            - {Effect: Allow, Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes], Resource: !GetAtt Outbox.Arn}
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt Table.Arn
              Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: ["forge#*"]}}
      Events:
        Messages:
          Type: SQS
          Properties:
            Queue: !GetAtt Outbox.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            # A receiver that hangs must not use up the concurrency that verdicts need.
            ScalingConfig: {MaximumConcurrency: 20}
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute), Input: '{"Records": []}'}}

  # Permissions that several functions need

  # Any change to a task can settle its gate, and so cast a seat (Query), give up a place
  # under a wip_limit (DeleteItem), or have to learn whether it landed (BatchGetItem).
  # IAM has no action for a transaction: it checks the action of each item.
  ChangeTasks:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query]
            Resource: !GetAtt Table.Arn
          - Effect: Allow
            Action: [dynamodb:PutItem, dynamodb:DeleteItem]
            Resource: !GetAtt Table.Arn
            Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: ["task#*", "lane#*", "audit#changes"]}}

  CheckTokens:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: secretsmanager:GetSecretValue, Resource: !Ref SigningSecret}

  # `quorate config push` makes the secret. Secrets Manager ends its ARN with six characters of its own.
  UseOutbox:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: secretsmanager:GetSecretValue
            Resource: !Sub arn:${AWS::Partition}:secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:${AWS::StackName}-settings-??????
          - {Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt Outbox.Arn}
          - {Effect: Allow, Action: events:PutEvents, Resource: !GetAtt EventBus.Arn}
          - Effect: Allow
            Action: [dynamodb:PutItem, dynamodb:DeleteItem]
            Resource: !GetAtt Table.Arn
            Condition: {ForAllValues:StringLike: {dynamodb:LeadingKeys: ["outbox#*"]}}

  # SAM's own stream event would let a function read every stream in the account.
  ReadStream:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
            Resource: !GetAtt Table.StreamArn
          - {Effect: Allow, Action: dynamodb:ListStreams, Resource: "*"}
          - Effect: Allow
            Action: [s3:PutObject, s3:ListBucket]
            Resource: [!GetAtt FailedRecords.Arn, !Sub "${FailedRecords.Arn}/*"]
            Condition: {StringEquals: {s3:ResourceAccount: !Ref "AWS::AccountId"}}

  # Logs

  FunctionLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  # The gateway counts a throttled request among its 4XX, whatever status it sends.
  ThrottledRequests:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref AccessLogs
      FilterPattern: '{$.error = "THROTTLED"}'
      MetricTransformations:
        - {MetricNamespace: !Sub "Quorate/${AWS::StackName}", MetricName: ThrottledRequests, MetricValue: "1"}

  # Alarms. docs/operations.md has the remedy for each.

  AlarmTopic:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties: {TopicArn: !Ref AlarmTopic, Protocol: email, Endpoint: !Ref AlarmEmail}

  StuckTasksAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: For 15 minutes there has been a task that no verdict can move. The board says which, and why.
      Namespace: Quorate
      MetricName: StuckTasks
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Minimum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  AttentionAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: For 15 minutes there has been a task that needs a person. The board says which, and why.
      Namespace: Quorate
      MetricName: TasksNeedingAttention
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Minimum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  GuardFaultsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A guard could not be evaluated, so its gate stayed shut.
      Namespace: Quorate
      MetricName: GuardFaults
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  TerminationReadFailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A session was left alive because its task could not be read.
      Namespace: Quorate
      MetricName: TerminationReadFailures
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  StreamAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The stream's readers are over a minute behind, so inboxes, lists and events lag.
      Metrics:
        - {Id: overall, Expression: MAX(METRICS())}
        - {Id: terminateSessions, ReturnData: false, MetricStat: {Stat: Maximum, Period: 60, Metric: {Namespace: AWS/Lambda, MetricName: IteratorAge, Dimensions: [{Name: FunctionName, Value: !Ref TerminateSessionsFunction}]}}}
        - {Id: dispatch, ReturnData: false, MetricStat: {Stat: Maximum, Period: 60, Metric: {Namespace: AWS/Lambda, MetricName: IteratorAge, Dimensions: [{Name: FunctionName, Value: !Ref DispatchFunction}]}}}
      EvaluationPeriods: 5
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 60000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  # A reader that is not invoked reports no age, so each sweep sends both a record.
  DispatchStoppedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: For 15 minutes no canary has reached dispatch through the stream, so lists, inboxes and notifications stand still.
      Namespace: Quorate
      MetricName: DispatchCanaries
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: [!Ref AlarmTopic]

  TerminateSessionsStoppedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: For 15 minutes no canary has reached terminateSessions through the stream, so sessions outlive their seats.
      Namespace: Quorate
      MetricName: TerminateSessionsCanaries
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: [!Ref AlarmTopic]

  StreamRecordFailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Stream records keep failing, and are being retried.
      Namespace: Quorate
      MetricName: StreamRecordFailures
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 5
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  RecordsSetAsideAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Stream records were not done within StreamRetrySeconds. Mend the cause, then run quorate replay.
      Metrics:
        - {Id: overall, Expression: SUM(METRICS())}
        - {Id: terminateSessionsKept, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: OnFailureDestinationDeliveredEventCount, Dimensions: [{Name: EventSourceMappingUUID, Value: !Ref TerminateSessionsReader}]}}}
        - {Id: terminateSessionsDropped, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: DroppedEventCount, Dimensions: [{Name: EventSourceMappingUUID, Value: !Ref TerminateSessionsReader}]}}}
        - {Id: dispatchKept, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: OnFailureDestinationDeliveredEventCount, Dimensions: [{Name: EventSourceMappingUUID, Value: !Ref DispatchReader}]}}}
        - {Id: dispatchDropped, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: DroppedEventCount, Dimensions: [{Name: EventSourceMappingUUID, Value: !Ref DispatchReader}]}}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  UndeliveredAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A message was given up, or is in the dead-letter queue. Run quorate receiver list.
      Metrics:
        - {Id: overall, Expression: SUM(METRICS())}
        - {Id: givenUp, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: Quorate, MetricName: MessagesGivenUp, Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]}}}
        - {Id: dead, ReturnData: false, MetricStat: {Stat: Maximum, Period: 300, Metric: {Namespace: AWS/SQS, MetricName: ApproximateNumberOfMessagesVisible, Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetters.QueueName}]}}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API is answering 5xx, or throttling its callers.
      Metrics:
        - {Id: overall, Expression: SUM(METRICS())}
        - {Id: failed, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/ApiGateway, MetricName: 5XXError, Dimensions: [{Name: ApiName, Value: !Ref "AWS::StackName"}]}}}
        - {Id: throttled, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: !Sub "Quorate/${AWS::StackName}", MetricName: ThrottledRequests}}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 5
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  RequestFaultsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Requests are failing inside Quorate. This counts MCP calls too, whose failures are not 5xx.
      Namespace: Quorate
      MetricName: RequestFaults
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 5
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  ApiLatencyAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: For 15 minutes the API's p99 latency has been over 2 seconds.
      Namespace: AWS/ApiGateway
      MetricName: Latency
      Dimensions: [{Name: ApiName, Value: !Ref "AWS::StackName"}]
      ExtendedStatistic: p99
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 2000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FunctionErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function crashed, timed out or returned an error.
      Metrics:
        - {Id: overall, Expression: SUM(METRICS())}
        - {Id: recordDecision, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref RecordDecisionFunction}]}}}
        - {Id: quorumSnapshot, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref QuorumSnapshotFunction}]}}}
        - {Id: claimSeat, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref ClaimSeatFunction}]}}}
        - {Id: reassign, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref ReassignFunction}]}}}
        - {Id: mcp, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref McpFunction}]}}}
        - {Id: api, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref ApiFunction}]}}}
        - {Id: terminateSessions, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref TerminateSessionsFunction}]}}}
        - {Id: dispatch, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref DispatchFunction}]}}}
        - {Id: sweep, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref SweepFunction}]}}}
        - {Id: notify, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref NotifyFunction}]}}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FunctionThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda refused to run a function for want of concurrency.
      Metrics:
        - {Id: overall, Expression: SUM(METRICS())}
        - {Id: recordDecision, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref RecordDecisionFunction}]}}}
        - {Id: quorumSnapshot, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref QuorumSnapshotFunction}]}}}
        - {Id: claimSeat, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref ClaimSeatFunction}]}}}
        - {Id: reassign, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref ReassignFunction}]}}}
        - {Id: mcp, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref McpFunction}]}}}
        - {Id: api, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref ApiFunction}]}}}
        - {Id: terminateSessions, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref TerminateSessionsFunction}]}}}
        - {Id: dispatch, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref DispatchFunction}]}}}
        - {Id: sweep, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref SweepFunction}]}}}
        - {Id: notify, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref NotifyFunction}]}}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  TableThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: DynamoDB has throttled the table for 10 minutes.
      Metrics:
        - {Id: overall, Expression: SUM(METRICS())}
        - {Id: reads, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref Table}]}}}
        - {Id: writes, ReturnData: false, MetricStat: {Stat: Sum, Period: 300, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref Table}]}}}
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  SweepStoppedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: No sweep has finished for 15 minutes, so leases do not expire and the alarms on tasks may be blind.
      Namespace: Quorate
      MetricName: Sweeps
      Dimensions: [{Name: Stack, Value: !Ref "AWS::StackName"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: [!Ref AlarmTopic]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardName: !Sub ${AWS::StackName}-${AWS::Region}
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Tasks that need a person", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["Quorate", "StuckTasks", "Stack", "${AWS::StackName}"],
            ["Quorate", "TasksNeedingAttention", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Guards that did not fire, by reason", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            [{"id": "found", "expression": "SEARCH('{Quorate,Stack,Reason} MetricName=\"GuardsNotFired\" Stack=\"${AWS::StackName}\"', 'Sum')"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Sessions left alive, by reason and outcome", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            [{"id": "found", "expression": "SEARCH('{Quorate,Stack,Reason,Outcome} MetricName=\"TerminationsSuppressed\" Stack=\"${AWS::StackName}\"', 'Sum')"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Requests", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["AWS/ApiGateway", "Count", "ApiName", "${AWS::StackName}"],
            ["AWS/ApiGateway", "4XXError", "ApiName", "${AWS::StackName}"],
            ["AWS/ApiGateway", "5XXError", "ApiName", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Latency, p99", "region": "${AWS::Region}", "stat": "p99", "period": 300, "metrics": [
            ["AWS/ApiGateway", "Latency", "ApiName", "${AWS::StackName}"],
            ["AWS/ApiGateway", "IntegrationLatency", "ApiName", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Faults", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["Quorate", "RequestFaults", "Stack", "${AWS::StackName}"],
            ["Quorate", "GuardFaults", "Stack", "${AWS::StackName}"],
            ["Quorate", "TerminationReadFailures", "Stack", "${AWS::StackName}"],
            ["Quorate", "StreamRecordFailures", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Stream age", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["AWS/Lambda", "IteratorAge", "FunctionName", "${TerminateSessionsFunction}"],
            ["AWS/Lambda", "IteratorAge", "FunctionName", "${DispatchFunction}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Function errors", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            [{"id": "found", "expression": "SEARCH('{AWS/Lambda,FunctionName} MetricName=\"Errors\" FunctionName=${AWS::StackName}', 'Sum')"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Function duration, p99", "region": "${AWS::Region}", "stat": "p99", "period": 300, "metrics": [
            [{"id": "found", "expression": "SEARCH('{AWS/Lambda,FunctionName} MetricName=\"Duration\" FunctionName=${AWS::StackName}', 'p99')"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Table units", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["AWS/DynamoDB", "ConsumedReadCapacityUnits", "TableName", "${Table}"],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${Table}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Table throttles and conflicts", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["AWS/DynamoDB", "ReadThrottleEvents", "TableName", "${Table}"],
            ["AWS/DynamoDB", "WriteThrottleEvents", "TableName", "${Table}"],
            ["AWS/DynamoDB", "TransactionConflict", "TableName", "${Table}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Sweeps", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["Quorate", "Sweeps", "Stack", "${AWS::StackName}"]]}}
        ]}

Outputs:
  Url:
    Description: The board, and the root of the API
    Value: !If [HasDomain, !Sub "https://${DomainName}/", !Sub "https://${Gateway}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live/"]
  GatewayUrl:
    Description: The gateway's own address, which needs no DNS record of yours
    Value: !Sub https://${Gateway}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live/
  DomainTarget:
    Condition: HasDomain
    Description: Where to point the DNS record of DomainName
    Value: !GetAtt Domain.RegionalDomainName
  TableName:
    Description: For quorate keys create --dynamodb
    Value: !Ref Table
  TableArn:
    Description: For an export
    Value: !GetAtt Table.Arn
  FailedRecordsBucket:
    Description: For quorate replay
    Value: !Ref FailedRecords
  EventBusName:
    Description: Where task events are published
    Value: !Ref EventBus
  AlarmTopicArn:
    Description: Where alarms are sent
    Value: !Ref AlarmTopic
  SigningSecretArn:
    Description: The secret to rotate
    Value: !Ref SigningSecret
  FunctionLogGroup:
    Description: The logs of all the functions
    Value: !Ref FunctionLogs
