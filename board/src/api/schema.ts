// Generated from docs/openapi.json by make generate. Do not edit.
export interface paths {
    "/api/v1/office/agents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List agents */
        get: operations["listAgents"];
        put?: never;
        /** Register an agent */
        post: operations["addAgent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/agents/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete an agent, its keys and its sessions */
        delete: operations["deleteAgent"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/agents/{id}/wake": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Wake an agent's runs that have failed, or wait to be tried again */
        post: operations["wakeFailedRuns"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the audit log, oldest first */
        get: operations["listAudit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Wait until any task changes, and the lists show it */
        get: operations["awaitChange"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List groups */
        get: operations["listGroups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/groups/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a group */
        get: operations["getGroup"];
        /** Create a group, or replace its members */
        put: operations["putGroup"];
        post?: never;
        /** Delete a group */
        delete: operations["deleteGroup"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List keys */
        get: operations["listKeys"];
        put?: never;
        /** Create a key, which is shown once */
        post: operations["createKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke a key */
        delete: operations["revokeKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a link that opens the board as the caller */
        post: operations["createLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See who the credential says you are */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/people": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List people */
        get: operations["listPeople"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/people/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Register, change or disable a person */
        put: operations["putPerson"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/receivers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the receivers, with each one's backlog and last failure */
        get: operations["listReceivers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/receivers/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send again what was given up */
        post: operations["retryReceiver"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/receivers/{id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a receiver a test */
        post: operations["testReceiver"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Sum up the tasks that ended in a period */
        get: operations["getReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the caller's open runs */
        get: operations["listInbox"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/runs/claim": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take one of the caller's queued runs, under a lease */
        post: operations["claimRun"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See whether people can sign in at a provider */
        get: operations["getSignIn"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/sign-in/finish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Trade the provider's code for a key that expires */
        post: operations["finishSignIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/sign-in/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start a sign-in */
        post: operations["startSignIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/sign-out": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End the caller's sign-in */
        post: operations["signOut"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List or search tasks, open ones first */
        get: operations["listTasks"];
        put?: never;
        /** Create a task */
        post: operations["createTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a task */
        get: operations["getTask"];
        put?: never;
        post?: never;
        /** Delete a task and its history */
        delete: operations["deleteTask"];
        options?: never;
        head?: never;
        /** Edit a task's title, description or labels */
        patch: operations["editTask"];
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/activity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a task's audit trail */
        get: operations["listActivity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/approval": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the answer to an agent's own request, or wait for it */
        get: operations["getApproval"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Approve a task */
        post: operations["approve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End a task where it stands */
        post: operations["cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Wait until a task changes */
        get: operations["awaitTaskChange"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/decisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the verdicts of each step's latest round */
        get: operations["listDecisions"];
        put?: never;
        /** Record a verdict in any word */
        post: operations["decide"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/last-judged": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the latest submission that you gave a verdict on */
        get: operations["getLastJudged"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/move": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move a task by hand */
        post: operations["moveTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/moves": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See where you may move a task by hand */
        get: operations["getMoves"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/quorum": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See whether a task waits, for whom, and why */
        get: operations["getQuorum"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/reassign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Change who runs a task */
        post: operations["reassign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/reevaluate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Act on a task's guards, even with no active session */
        post: operations["reevaluate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/request-changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reject a task, with the reason */
        post: operations["requestChanges"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the runs of a task's current round */
        get: operations["listRuns"];
        put?: never;
        /** Wake a participant again */
        post: operations["wake"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/seats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Seat someone, or let them take over a seat */
        post: operations["claimSeat"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/seats/{role}/{participant}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Take a role from someone */
        delete: operations["removeSeat"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a task's sessions, live and ended */
        get: operations["listSessions"];
        put?: never;
        /** Find or create an agent's session, and get a token */
        post: operations["openSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/sessions/{sid}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Set a session's state */
        patch: operations["setSessionState"];
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/submit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Bring new work to a task's first gate */
        post: operations["submit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/turn": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a run token's run, or wait until it has no more to do */
        get: operations["awaitTurnEnd"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/turn/complete": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End a run */
        post: operations["completeTurn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/turn/give-back": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Return a claimed run to the queue, which uses up no try */
        post: operations["giveBack"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/turn/handoff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say, as the runner, that the work is ready */
        post: operations["handOff"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/tasks/{id}/turn/heartbeat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Renew a run's lease, and learn if it was cancelled */
        post: operations["heartbeat"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/workflows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List workflows */
        get: operations["listWorkflows"];
        put?: never;
        /** Store the workflows in a YAML or JSON file */
        post: operations["pushWorkflows"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/workflows/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a workflow */
        get: operations["getWorkflow"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/workflows/{id}/migrate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Bring a workflow's tasks to its latest version */
        post: operations["migrate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/office/workflows/{id}/source": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a workflow's file, as it was pushed */
        get: operations["getWorkflowSource"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/debug/vars": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read this process's counts */
        get: operations["getVars"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Activity: {
            action: string;
            actor_id: string;
            /** @enum {string} */
            actor_type: "agent" | "user" | "system";
            /** Format: date-time */
            at: string;
            /** @description A Decision for task_decision_recorded, and otherwise Details. */
            details: components["schemas"]["Decision"] | components["schemas"]["Details"];
            /**
             * Format: int64
             * @description The round that it belongs to. A move belongs to the round that it ends.
             */
            round: number;
            /** Format: int64 */
            seq: number;
        };
        ActivityList: {
            activity: components["schemas"]["Activity"][];
            /** @description Present while there is more. */
            next_cursor?: string;
        };
        Agent: {
            cast_as: ("reviewer" | "approver")[];
            /** Format: date-time */
            created_at: string;
            id: string;
            logins?: {
                [key: string]: string;
            };
            name: string;
        };
        AgentList: {
            agents: components["schemas"]["Agent"][];
            /** @description Present while there is more. */
            next_cursor?: string;
        };
        AgentReply: {
            agent: components["schemas"]["Agent"];
        };
        Approval: {
            comment?: string;
            /** @description The revision that was judged. It can stand for round if one submission alone has had it. */
            revision?: string;
            /**
             * Format: int64
             * @description The round that was judged. If it is over, the verdict is stored and not counted.
             */
            round?: number;
        };
        ApprovalState: {
            /**
             * @description Empty until it is decided. Only released and overridden mean yes.
             * @enum {string}
             */
            outcome: "" | "released" | "overridden" | "rejected" | "cancelled";
            /** @description The verdicts that count, with their comments. */
            reasons: components["schemas"]["Decision"][];
            /**
             * Format: int64
             * @description The server did not wait. Let this long pass before asking again.
             */
            retry_after_seconds?: number;
            /** @description What was judged. */
            revision?: string;
            /** @description Where it stands, in words. */
            summary: string;
            task_id: string;
        };
        Attention: {
            /** @enum {string} */
            code: "no_verdict" | "run_failed" | "agent_deleted" | "overdue" | "round_limit" | "no_runner" | "unknown_participant" | "author_seated" | "objection" | "needs_move" | "unclaimed" | "from_stranger" | "merged_unreleased";
            participant?: string;
        };
        AuditApproval: {
            agent_profile_id?: string;
            key_id?: string;
            user_id?: string;
        };
        AuditDetails: {
            added?: string[];
            approvals?: components["schemas"]["AuditApproval"][];
            approved_by?: string[];
            cast_as?: string[];
            disabled?: boolean;
            email?: string;
            /** Format: date-time */
            expires_at?: string;
            from?: string;
            /** @description The key, agent, person or group that was changed. */
            id?: string;
            logins?: {
                [key: string]: string;
            };
            name?: string;
            /** @enum {string} */
            outcome?: "released" | "overridden" | "rejected" | "cancelled";
            overridden_by?: string;
            reason?: string;
            /** @description Members of a group, or the keys of a deleted agent. */
            removed?: string[];
            revision?: string;
            role?: string;
            subject?: string;
            title?: string;
            to?: string;
            workflow_id?: string;
            /** Format: int64 */
            workflow_version?: number;
        };
        AuditEntry: {
            action: string;
            actor_id: string;
            /** @enum {string} */
            actor_type: "agent" | "user" | "system";
            /** Format: date-time */
            at: string;
            details: components["schemas"]["AuditDetails"];
            /** @description The key or sign-in that the actor used. */
            key_id: string;
            task_id: string;
        };
        AuditLog: {
            entries: components["schemas"]["AuditEntry"][];
            /** @description Present while there is more. */
            next_cursor?: string;
        };
        Awaited: {
            participant: string;
            /** @enum {string} */
            role: "reviewer" | "approver";
            /** @enum {string} */
            type: "agent" | "user";
        };
        Cancellation: {
            reason: string;
        };
        Cast: {
            allow_self_review?: boolean;
            role: string;
        };
        Change: {
            /** @description If it differs from after, read again. Send it as the next after. */
            cursor: string;
        };
        ChangeRequest: {
            comment: string;
            /** @description The revision that was judged. It can stand for round if one submission alone has had it. */
            revision?: string;
            /**
             * Format: int64
             * @description The round that was judged. If it is over, the verdict is stored and not counted.
             */
            round?: number;
        };
        DayReport: {
            /** Format: int64 */
            cancelled: number;
            date: string;
            /** Format: int64 */
            ended: number;
            /** Format: int64 */
            overridden: number;
            /** Format: int64 */
            rejected: number;
            /** Format: int64 */
            released: number;
            sent_back: components["schemas"]["SentBack"];
            /** @description From creation, or reopening, to a release or an override. */
            time_to_release: components["schemas"]["Durations"];
        };
        Decision: {
            comment: string;
            /** @description In a list of decisions, whether it counts in its round. Elsewhere, whether it did when it came. */
            counted: boolean;
            /** Format: date-time */
            created_at: string;
            decider_id: string;
            /** @enum {string} */
            decider_type: "agent" | "user";
            decision: string;
            id: string;
            /** @description The key or sign-in that it came by. */
            key_id?: string;
            /** @description It came after its round had ended or its seat had gone, and nothing counts it. */
            late?: boolean;
            /** @description The decider's seat, or "user" for a person with none. */
            participant_id: string;
            /** @enum {string} */
            role: "reviewer" | "approver";
            /** Format: int64 */
            round: number;
            step_id: string;
            /** Format: date-time */
            superseded_at?: string;
            task_id: string;
        };
        DecisionList: {
            decisions: components["schemas"]["Decision"][];
            /** @description Present while there is more. */
            next_cursor?: string;
        };
        DeliveryFailure: {
            /** Format: date-time */
            at: string;
            reason: string;
        };
        Details: {
            agent_profile_id?: string;
            approved_by?: string[];
            /** @description Those whom a reminder or an escalation is for, beside groups. */
            asked?: components["schemas"]["Party"][];
            /** @enum {string} */
            cause?: "quorum" | "turn" | "manual" | "override" | "submission";
            /** @description A person's own words, where reason is a code. */
            comment?: string;
            decision_ids?: string[];
            failure?: components["schemas"]["Failure"];
            from?: string;
            groups?: string[];
            handoff?: components["schemas"]["Handoff"];
            /** @enum {string} */
            outcome?: "released" | "overridden" | "rejected" | "cancelled";
            reason?: string;
            requirement?: string;
            revision?: string;
            role?: string;
            run_id?: string;
            seat_id?: string;
            /** @description A move by hand took the submission, with that revision, out of its review. */
            sent_back?: boolean;
            session_id?: string;
            /**
             * Format: int64
             * @description The number of the submission that was submitted, moved to a gate, or ended.
             */
            submission?: number;
            to?: string;
            user_id?: string;
        };
        Durations: {
            /** Format: double */
            median_seconds: number;
            /** Format: double */
            p90_seconds: number;
        };
        Error: {
            /** @enum {string} */
            code: "invalid" | "unauthenticated" | "forbidden" | "not_found" | "conflict" | "step_unbound" | "too_large" | "unavailable" | "internal";
            /** @description What is wrong, and what to do. */
            error: string;
            /** @description The faults of a workflow file, by line. */
            problems?: components["schemas"]["Problem"][];
            /** @description As in the header X-Request-Id, and in the log. */
            request_id?: string;
        };
        Escalation: {
            /** Format: double */
            after_seconds: number;
            agents?: string[];
            groups?: string[];
            people?: string[];
        };
        Failure: {
            /** @enum {string} */
            cause: "exit_code" | "signal" | "timeout" | "cannot_start" | "bad_handoff" | "bad_revision" | "git" | "unknown" | "lease_expired";
            /**
             * Format: int64
             * @description With the cause exit_code.
             */
            exit_code?: number;
            /**
             * Format: int64
             * @description With the cause signal: its number.
             */
            signal?: number;
        };
        Finding: {
            /** @description A guard's reason, an attention code, or the name of another fact. */
            code: string;
            /** @description Plain text. */
            message: string;
            /** @description Only those that would work for this caller. */
            remedies: components["schemas"]["Remedy"][];
        };
        Gate: {
            allow_self_review?: boolean;
            pass: string;
            pass_if_none_apply?: boolean;
            reject: string;
            /** Format: double */
            remind_after_seconds?: number;
            require: components["schemas"]["RequirementRule"][];
        };
        Group: {
            /** @description The members whom the sign-in provider put there, and can take out. */
            from_sign_in?: string[];
            id: string;
            members: string[];
        };
        GroupEdit: {
            members: string[];
        };
        GroupList: {
            groups: components["schemas"]["Group"][];
            /** @description Present while there is more. */
            next_cursor?: string;
        };
        GroupReply: {
            group: components["schemas"]["Group"];
            warnings?: string[];
        };
        Guard: {
            error?: string;
            /** @enum {string} */
            reason?: "guard_variant_unrecognized" | "decision_store_unwired" | "participant_store_unwired" | "evaluation_error" | "slate_empty" | "threshold_unrecognized" | "threshold_unsatisfiable" | "threshold_not_met";
            /** Format: int64 */
            received_count: number;
            /** Format: int64 */
            required_count: number;
            role: string;
            satisfied: boolean;
            target_step_id: string;
            threshold: string;
        };
        GuardRule: {
            role: string;
            threshold: string;
            variant: string;
        };
        HandedOff: {
            note: string;
            /** @description The handoff takes effect when the turn finishes. */
            pending: boolean;
            /** Format: int64 */
            round: number;
            step_id: string;
        };
        Handoff: {
            /** @description The files that the work changes. Requirements go by them only if an admin key gave them. */
            paths?: string[];
            revision?: string;
            summary?: string;
            url?: string;
        };
        Identity: {
            /** @description The key's id, for a key. */
            id?: string;
            /** @enum {string} */
            role: "viewer" | "user" | "admin" | "agent";
            /** @description The key was got by signing in, so POST /sign-out ends it. */
            sign_in?: boolean;
            subject: string;
            /** @description The one task, for a token. */
            task_id?: string;
        };
        IssuedKey: {
            /** Format: date-time */
            created_at: string;
            /** @description Its person is disabled, so it is refused. */
            disabled?: boolean;
            /** Format: date-time */
            expires_at?: string;
            id: string;
            key: string;
            /**
             * Format: date-time
             * @description Up to 15 minutes behind. On AWS, the four named functions note no use.
             */
            last_used_at?: string;
            /** Format: date-time */
            revoked_at?: string;
            /** @enum {string} */
            role: "viewer" | "user" | "admin" | "agent";
            /** @description It was got by signing in, and ends with signing out. */
            sign_in?: boolean;
            subject: string;
        };
        JudgedSubmission: {
            /** @description Where the forge shows how the pull request has changed since. */
            compare_url?: string;
            description: string;
            handoff: components["schemas"]["Handoff"];
            /** Format: int64 */
            number: number;
            /** Format: int64 */
            round: number;
            step_id: string;
            title: string;
        };
        Key: {
            /** Format: date-time */
            created_at: string;
            /** @description Its person is disabled, so it is refused. */
            disabled?: boolean;
            /** Format: date-time */
            expires_at?: string;
            id: string;
            /**
             * Format: date-time
             * @description Up to 15 minutes behind. On AWS, the four named functions note no use.
             */
            last_used_at?: string;
            /** Format: date-time */
            revoked_at?: string;
            /** @enum {string} */
            role: "viewer" | "user" | "admin" | "agent";
            /** @description It was got by signing in, and ends with signing out. */
            sign_in?: boolean;
            subject: string;
        };
        KeyList: {
            keys: components["schemas"]["Key"][];
            /** @description Present while there is more. */
            next_cursor?: string;
        };
        LastJudged: {
            /** @description Absent if the caller has judged none. */
            submission?: components["schemas"]["JudgedSubmission"];
        };
        Link: {
            /** Format: date-time */
            expires_at: string;
            url: string;
        };
        ManualMove: {
            /** @description Needed for a move forward over a gate. The reason of a move back is feedback. */
            reason?: string;
            /**
             * Format: int64
             * @description The round that was seen. If it is over, the move is refused.
             */
            round?: number;
            step_id: string;
        };
        MigratedMove: {
            from: string;
            /** @enum {string} */
            outcome?: "released" | "overridden" | "rejected" | "cancelled";
            task_id: string;
            to: string;
        };
        Migration: {
            /** @description Nothing was changed. */
            dry_run?: boolean;
            /** @description The tasks whose step that version lacks. */
            left_behind: components["schemas"]["Straggler"][];
            migrated: string[];
            /** @description The tasks that the new version moved or ended. */
            moved: components["schemas"]["MigratedMove"][];
            /** @description Present while there is more. */
            next_cursor?: string;
            /** @description Those of them that it released. */
            released: string[];
            /**
             * Format: int64
             * @description The version that tasks were brought to.
             */
            version: number;
        };
        Move: {
            guard?: components["schemas"]["GuardRule"];
            requires_approval?: boolean;
            to: string;
        };
        MoveList: {
            moves: components["schemas"]["PossibleMove"][];
        };
        NewAgent: {
            /** @description The roles that it may be cast in: reviewer, approver. */
            cast_as?: string[];
            id: string;
            /** @description Its login on each forge, by the forge's name. */
            logins?: {
                [key: string]: string;
            };
            name?: string;
        };
        NewKey: {
            /**
             * Format: date-time
             * @description When it stops working. Without this, it never does.
             */
            expires_at?: string;
            /** @description viewer, user, admin or agent. */
            role: string;
            /** @description A person's user id, or an agent's id. */
            subject: string;
        };
        NewSession: {
            agent_profile_id: string;
            /** @description office, the default, or kanban, whose token cannot vote. */
            surface?: string;
        };
        NewSubmission: {
            description?: string;
            handoff?: components["schemas"]["Handoff"];
            /** @description Added to the task's, before any gate judges the work. */
            labels?: string[];
            title?: string;
        };
        NewTask: {
            approvers?: (string | components["schemas"]["Party"])[];
            assignee_agent_profile_id?: string;
            description?: string;
            handoff?: components["schemas"]["Handoff"];
            /** @description Generated if left out. */
            id?: string;
            labels?: string[];
            reviewers?: (string | components["schemas"]["Party"])[];
            /** @description The workflow's start step if left out. */
            step_id?: string;
            title: string;
            /** @description office-default if left out. The empty string makes a task with no step. */
            workflow_id?: string;
        };
        NoFields: Record<string, never>;
        OpenedSession: {
            session: components["schemas"]["Session"];
            token: string;
        };
        Panel: {
            agents?: string[];
            groups?: string[];
            people?: string[];
        };
        Party: {
            agent_profile_id?: string;
            user_id?: string;
        };
        Person: {
            /** @description They have a user or admin key or sign in with such a role, and are not disabled. */
            can_vote: boolean;
            disabled: boolean;
            email: string;
            id: string;
            logins: {
                [key: string]: string;
            };
            name: string;
            /** @description The account at the provider that they are tied to, as a login for sign_in. */
            signs_in_as?: string;
            /**
             * @description How one for whom can_vote is false votes all the same, by a login.
             * @enum {string}
             */
            votes_only?: "on_forge" | "after_sign_in";
        };
        PersonEdit: {
            /** @description A disabled person's keys are refused, and their approvals in open rounds stop counting. */
            disabled?: boolean;
            email?: string;
            /** @description Their login by the name of each forge, or by sign_in. It replaces those that they had. */
            logins?: {
                [key: string]: string;
            };
            name?: string;
        };
        PersonList: {
            /** @description Present while there is more. */
            next_cursor?: string;
            people: components["schemas"]["Person"][];
        };
        PersonReply: {
            person: components["schemas"]["Person"];
        };
        PossibleMove: {
            /** @description The move goes forward over a gate, and needs a reason. */
            override: boolean;
            step_id: string;
        };
        Problem: {
            /** Format: int64 */
            line?: number;
            message: string;
        };
        PullRequest: {
            /** @description The branch that it would be merged into. */
            base: string;
            branch: string;
            /** @description Its head. */
            commit: string;
            /** @description Its name in the settings file. */
            forge: string;
            /** @description Its branch is in another repository. */
            fork: boolean;
            /** @description Those whose review of this commit counts for nothing, since they are no known person. */
            ignored_logins: string[];
            /** Format: int64 */
            number: number;
            repository: string;
            /** @enum {string} */
            state: "ready" | "draft" | "closed" | "merged";
            /** @description Someone unknown had a hand in it, so a person needs a login on the forge to approve. */
            unknown_author: boolean;
            url: string;
        };
        Pushed: {
            /** @description The versions that were the latest until this push. */
            replaced: components["schemas"]["WorkflowVersion"][];
            warnings: string[];
            workflows: components["schemas"]["WorkflowVersion"][];
        };
        Reassignment: {
            /** @description The empty string unassigns. */
            agent_profile_id: string;
            reason?: string;
        };
        Receiver: {
            /** @description There are more messages than were counted. */
            at_least?: boolean;
            /**
             * Format: int64
             * @description Messages that are kept for a retry.
             */
            given_up: number;
            last_failure?: components["schemas"]["DeliveryFailure"];
            name: string;
            /**
             * Format: date-time
             * @description When the oldest of those was caused.
             */
            oldest_at?: string;
            type: string;
            /**
             * Format: int64
             * @description Messages that are yet to be delivered. On AWS, only those that have been tried or put off.
             */
            waiting: number;
        };
        ReceiverList: {
            receivers: components["schemas"]["Receiver"][];
        };
        Recorded: {
            /** @description A guard of the open round takes the verdict into account. */
            counted: boolean;
            decision: components["schemas"]["Decision"];
            /** @description The guards of the step that was judged. */
            guards: components["schemas"]["Guard"][];
            /** @description Why the verdict is not counted, and what it withdrew. */
            note?: string;
            /** @description This verdict made the task leave its step. */
            transition_applied: boolean;
        };
        Release: {
            approved_by: string[];
            /** Format: date-time */
            at: string;
            overridden_by?: string;
            /** @description The one that was judged, whatever has been handed off since. */
            revision: string;
            /** Format: int64 */
            submission: number;
        };
        Remedy: {
            /** @enum {string} */
            action: "approve" | "request_changes" | "seat" | "replace" | "unseat" | "reassign" | "wake" | "move" | "reevaluate" | "submit" | "cancel" | "migrate" | "add_agent" | "create_key" | "enable_person" | "edit_group" | "start_worker";
            agent_profile_id?: string;
            group?: string;
            /** @description What it does, in a few words. */
            label: string;
            /** @description The move needs a reason. */
            override?: boolean;
            role?: string;
            step_id?: string;
            user_id?: string;
        };
        Report: {
            /** Format: int64 */
            cancelled: number;
            /** @description The days, in UTC, on which a task ended. */
            days: components["schemas"]["DayReport"][];
            /** Format: int64 */
            ended: number;
            /** Format: int64 */
            overridden: number;
            /** Format: int64 */
            rejected: number;
            /** Format: int64 */
            released: number;
            /** @description Those with the most verdicts first. */
            reviewers: components["schemas"]["ReviewerReport"][];
            sent_back: components["schemas"]["SentBack"];
            /** @description From creation, or reopening, to a release or an override. */
            time_to_release: components["schemas"]["Durations"];
        };
        Requirement: {
            all_of?: components["schemas"]["Requirement"][];
            any_of?: components["schemas"]["Requirement"][];
            approved_by: string[];
            escalated?: boolean;
            /** @description Those who may, whether or not they have. */
            may_approve: components["schemas"]["Panel"];
            name: string;
            /** Format: int64 */
            received_count: number;
            /**
             * Format: int64
             * @description Of approvals, or of parts where it has them.
             */
            required_count: number;
            /** @enum {string} */
            state: "met" | "pending" | "skipped" | "unmeetable";
            /** @description Why it applies, was skipped or cannot be met. */
            why: string;
        };
        RequirementRule: {
            agents?: string[];
            all_of?: components["schemas"]["RequirementRule"][];
            any_of?: components["schemas"]["RequirementRule"][];
            codeowners?: boolean;
            escalate?: components["schemas"]["Escalation"];
            groups?: string[];
            name: string;
            people?: string[];
            roles?: string[];
            threshold?: string;
            unless_only_paths?: string[];
            when_labels?: string[];
            when_paths?: string[];
        };
        Retried: {
            /** Format: int64 */
            count: number;
            /** @description Others are still given up: call again. */
            more: boolean;
        };
        ReviewerReport: {
            /** Format: double */
            approval_share: number;
            /** Format: int64 */
            approvals: number;
            id: string;
            /**
             * Format: int64
             * @description Its approvals of work that another then rejected.
             */
            overturned: number;
            /**
             * Format: double
             * @description Of its approvals. A high one is the sign of a rubber stamp.
             */
            overturned_share: number;
            /** @description From the start of the round. */
            time_to_decide: components["schemas"]["Durations"];
            /** @enum {string} */
            type: "agent" | "user";
            /** Format: int64 */
            verdicts: number;
        };
        Run: {
            agent_profile_id?: string;
            /**
             * Format: int64
             * @description How many times it has been claimed.
             */
            attempt: number;
            /** @description Why the last of those did. */
            failure?: components["schemas"]["Failure"];
            /**
             * Format: int64
             * @description How many of its three tries have failed.
             */
            failures?: number;
            id: string;
            /** Format: date-time */
            queued_at: string;
            reason: string;
            /**
             * Format: date-time
             * @description It is queued, but cannot be claimed until then.
             */
            retry_at?: string;
            /** @enum {string} */
            role: "runner" | "reviewer" | "approver" | "watcher" | "collaborator";
            /** Format: int64 */
            round: number;
            /** @enum {string} */
            status: "queued" | "claimed" | "finished" | "failed" | "cancelled";
            step_id: string;
            task_id: string;
            user_id?: string;
            /** @description Its holder has approved or rejected during this attempt. */
            voted?: boolean;
        };
        RunClaim: {
            /**
             * Format: int64
             * @description 360 if left out, and at most 3600. Each heartbeat renews it.
             */
            lease_seconds?: number;
            /** @description Look at this task alone. Unlike the inbox, that never lags. */
            task_id?: string;
            /**
             * Format: int64
             * @description How long the server may wait for a run. One that does not wait answers at once, with Retry-After.
             */
            wait_seconds?: number;
        };
        RunList: {
            /** @description Present while there is more. */
            next_cursor?: string;
            runs: components["schemas"]["Run"][];
        };
        RunReply: {
            run: components["schemas"]["Run"];
        };
        Seat: {
            agent_profile_id?: string;
            decision_required: boolean;
            id: string;
            /** @enum {string} */
            provenance: "manual" | "auto" | "template";
            /** @enum {string} */
            role: "reviewer" | "approver" | "watcher" | "collaborator";
            /** @description Its holder is an author of the task. */
            self_review: boolean;
            /** @description Where the seat was taken. */
            step_id: string;
            user_id?: string;
        };
        SeatClaim: {
            agent_profile_id?: string;
            /** @description True if left out, for reviewers and approvers. A claim never lowers it. */
            decision_required?: boolean;
            reason?: string;
            /** @description An undecided occupant of the role, or that occupant's seat id. */
            replaces?: string;
            /** @description reviewer, approver, watcher or collaborator. */
            role: string;
            user_id?: string;
        };
        Seated: {
            /** @enum {string} */
            outcome: "inserted" | "claimed" | "unchanged";
            seat: components["schemas"]["Seat"];
        };
        SentBack: {
            /**
             * Format: double
             * @description Of the tasks that ended, from 0 to 1.
             */
            share: number;
            /**
             * Format: int64
             * @description Those that were sent back at least once.
             */
            tasks: number;
            /** Format: int64 */
            times: number;
        };
        Session: {
            agent_profile_id?: string;
            id: string;
            /** @description Why Quorate ended it. */
            reason?: string;
            /** Format: date-time */
            started_at: string;
            /** @enum {string} */
            state: "CREATED" | "STARTING" | "RUNNING" | "WAITING_FOR_INPUT" | "IDLE" | "COMPLETED" | "FAILED" | "CANCELLED";
            /** Format: date-time */
            updated_at: string;
            user_id?: string;
        };
        SessionEdit: {
            state: string;
        };
        SessionList: {
            /** @description Present while there is more. */
            next_cursor?: string;
            sessions: components["schemas"]["Session"][];
        };
        SessionReply: {
            session: components["schemas"]["Session"];
        };
        SignInOffer: {
            offered: boolean;
        };
        SignInProof: {
            code: string;
            state: string;
            verifier: string;
        };
        SignInRequest: {
            /**
             * Format: int64
             * @description The browser comes back to this port of 127.0.0.1, with code and state in the query. Without it, it comes back to the board.
             */
            port?: number;
        };
        SignInStart: {
            /** @description Ignore a browser that comes back with any other. */
            state: string;
            /** @description Where to send the browser. */
            url: string;
            /** @description A secret to keep until the browser comes back. */
            verifier: string;
        };
        Snapshot: {
            attention: components["schemas"]["Attention"][];
            /** @description All of the above in words, most pressing first. */
            findings: components["schemas"]["Finding"][];
            guards: components["schemas"]["Guard"][];
            /** @description The round has a verdict, and the task has no active session. */
            reevaluation_blocked: boolean;
            /** @description What the task needs in order to pass its gate. */
            requirements: components["schemas"]["Requirement"][];
            /** Format: int64 */
            round: number;
            /**
             * Format: int64
             * @description The index of the guard that explains the state.
             */
            selected_guard: number | null;
            /** @enum {string} */
            state: "clear" | "awaiting" | "stuck";
            step_id: string;
            waiting_on: components["schemas"]["Awaited"][];
            waiting_on_groups: string[];
        };
        Step: {
            agent_profile_id?: string;
            auto_advance_requires_signal?: boolean;
            casts?: components["schemas"]["Cast"][];
            /** @description A task that comes here has an outcome. */
            end?: boolean;
            gate?: components["schemas"]["Gate"];
            id: string;
            /**
             * Format: int64
             * @description 10 if absent. 0 is no limit.
             */
            max_rounds?: number;
            moves?: components["schemas"]["Move"][];
            name: string;
            /** Format: double */
            overdue_after_seconds?: number;
            participants?: components["schemas"]["TemplateSeat"][];
            prompt?: string;
            /** Format: double */
            turn_timeout_seconds?: number;
            turn_wakes?: components["schemas"]["Wake"][];
            wakes?: components["schemas"]["Wake"][];
            /** Format: int64 */
            wip_limit?: number;
        };
        Straggler: {
            step_id: string;
            task_id: string;
        };
        Submission: {
            /**
             * Format: int64
             * @description Counts from 1, and is 0 until the task comes to a gate.
             */
            number: number;
            /** @description The last gate sent it back. */
            rejected: boolean;
            revision?: string;
            /** @description The work has changed since. */
            reworked: boolean;
        };
        Submitted: {
            note?: string;
            /** @description False if this work had been submitted already, and no new round began. */
            submitted: boolean;
            task: components["schemas"]["Task"];
        };
        Task: {
            assignee_agent_profile_id: string;
            /** @description Those who have had a hand in the work. */
            authors: components["schemas"]["Party"][];
            /** Format: date-time */
            created_at: string;
            description: string;
            /** @description The last revision that was given at creation or submitted. */
            given_revision?: string;
            /** @description The work under review. */
            handoff: components["schemas"]["Handoff"];
            id: string;
            labels: string[];
            /**
             * @description Empty while the task is open.
             * @enum {string}
             */
            outcome: "" | "released" | "overridden" | "rejected" | "cancelled";
            /** @description Present if the task gates one. */
            pull_request?: components["schemas"]["PullRequest"];
            /** @description The task waits for room under its step's wip_limit. */
            queued: boolean;
            quorum: components["schemas"]["Snapshot"];
            /** @description Present if the outcome is released or overridden. */
            release?: components["schemas"]["Release"];
            /** @description The agent that asked for this approval. */
            requester_agent_profile_id?: string;
            /**
             * Format: int64
             * @description Each arrival at a step starts a new round.
             */
            round: number;
            /** Format: date-time */
            round_started_at: string;
            /** @description The assignee, else the step's agent. */
            runner_agent_profile_id: string;
            seats: components["schemas"]["Seat"][];
            step_id: string;
            submission: components["schemas"]["Submission"];
            title: string;
            /** Format: date-time */
            updated_at: string;
            workflow_id: string;
            /** Format: int64 */
            workflow_version: number;
        };
        TaskEdit: {
            description?: string;
            /** @description Replaces the labels. Taking one off never lifts a requirement. */
            labels?: string[];
            title?: string;
        };
        TaskList: {
            /** @description Present while there is more. */
            next_cursor?: string;
            tasks: components["schemas"]["Task"][];
        };
        TaskReply: {
            task: components["schemas"]["Task"];
        };
        TemplateSeat: {
            agent_profile_id?: string;
            decision_required: boolean;
            role: string;
            user_id?: string;
        };
        TestResult: {
            delivered: boolean;
            /** @description Why it was not. */
            reason?: string;
        };
        Turn: {
            /** @description This server waits, so GET /tasks/{id}/turn can tell at once when the run ends. */
            can_wait?: boolean;
            /** @description The decisions that sent the task back. */
            feedback: components["schemas"]["Decision"][];
            handoff: components["schemas"]["Handoff"];
            /** Format: int64 */
            lease_seconds: number;
            mcp_url: string;
            /** @description The step's prompt, the task, the handoff, the feedback, and what to do. */
            prompt: string;
            run: components["schemas"]["Run"];
            task: components["schemas"]["Task"];
            /**
             * Format: double
             * @description The step's turn_timeout. No heartbeat extends it.
             */
            timeout_seconds?: number;
            token: string;
        };
        TurnEnd: {
            /** @description Why a failed turn failed. */
            failure?: components["schemas"]["Failure"];
            /** @description Taken from a runner's finished turn alone. */
            handoff?: components["schemas"]["Handoff"];
            /** @description finished, the default, or failed. */
            outcome?: string;
        };
        Vars: {
            /** @description By reason=…;outcome=…. */
            office_session_term_suppressed_total: {
                [key: string]: number;
            };
            /** @description By reason. */
            workflow_quorum_guard_not_fired_total: {
                [key: string]: number;
            };
        };
        Verdict: {
            comment: string;
            /** @description approved, rejected, changes_requested, or another word, which counts only toward all_decide. */
            decision: string;
            /** @description The revision that was judged. It can stand for round if one submission alone has had it. */
            revision?: string;
            /**
             * Format: int64
             * @description The round that was judged. If it is over, the verdict is stored and not counted.
             */
            round?: number;
        };
        Wake: {
            agent_profile_id?: string;
            reason?: string;
            role?: string;
        };
        WakeRequest: {
            agent_profile_id?: string;
            reason?: string;
            user_id?: string;
        };
        Workflow: {
            agents_may_request?: boolean;
            /** @description Who pushed it. */
            author?: string;
            id: string;
            name: string;
            prompt?: string;
            /** Format: date-time */
            pushed_at?: string;
            start_step_id: string;
            steps: components["schemas"]["Step"][];
            /** Format: int64 */
            version: number;
        };
        WorkflowList: {
            /** @description Present while there is more. */
            next_cursor?: string;
            workflows: components["schemas"]["WorkflowVersion"][];
        };
        WorkflowReply: {
            workflow: components["schemas"]["Workflow"];
        };
        WorkflowVersion: {
            /** @description Who pushed it. */
            author?: string;
            id: string;
            name: string;
            /** Format: date-time */
            pushed_at?: string;
            /** Format: int64 */
            version: number;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listAgents: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AgentList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    addAgent: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAgent"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AgentReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    deleteAgent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    wakeFailedRuns: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listAudit: {
        parameters: {
            query?: {
                /** @description A time in RFC 3339, or a date in UTC. From the start, if left out. */
                since?: string;
                /** @description A time, which is left out, or a date, which is taken in whole. Up to now, if left out. */
                until?: string;
                action?: string;
                /** @description The id of a person or an agent. */
                actor?: string;
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditLog"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    awaitChange: {
        parameters: {
            query?: {
                /** @description The cursor of the last answer. Without it, the answer comes at once. */
                after?: string;
                /** @description How long the server may wait for news. One that does not wait answers at once, with Retry-After. */
                wait_seconds?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Change"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listGroups: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getGroup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    putGroup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GroupEdit"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    deleteGroup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listKeys: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KeyList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    createKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewKey"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedKey"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    revokeKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    createLink: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NoFields"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Link"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Identity"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listPeople: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PersonList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    putPerson: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PersonEdit"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PersonReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listReceivers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReceiverList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    retryReceiver: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NoFields"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Retried"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    testReceiver: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NoFields"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TestResult"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getReport: {
        parameters: {
            query?: {
                /** @description A time in RFC 3339, or a date in UTC. From the start, if left out. */
                since?: string;
                /** @description A time, which is left out, or a date, which is taken in whole. Up to now, if left out. */
                until?: string;
                workflow_id?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listInbox: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    claimRun: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RunClaim"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Turn"];
                };
            };
            /** @description No run is queued */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getSignIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignInOffer"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    finishSignIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignInProof"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedKey"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    startSignIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignInRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignInStart"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    signOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NoFields"];
            };
        };
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listTasks: {
        parameters: {
            query?: {
                workflow_id?: string;
                step_id?: string;
                /** @description clear, awaiting or stuck. */
                state?: string;
                /** @description true, false, or one attention code. */
                attention?: string;
                /** @description The user id of a person whose verdict is awaited, by name or as a member of a group. The longest wait comes first. */
                waiting_on?: string;
                /** @description Words that the title has, in any order and case; or a task's id. */
                q?: string;
                label?: string;
                /** @description open, ended, or one of released, overridden, rejected and cancelled. */
                outcome?: string;
                /** @description Leave description, handoff and seats empty. */
                brief?: boolean;
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    createTask: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTask"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    deleteTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    editTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TaskEdit"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listActivity: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Which end comes first; oldest by default. */
                order?: "oldest" | "newest";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ActivityList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getApproval: {
        parameters: {
            query?: {
                /** @description How long the server may wait for news. One that does not wait answers at once, with Retry-After. */
                wait_seconds?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApprovalState"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    approve: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Approval"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recorded"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    cancel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Cancellation"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    awaitTaskChange: {
        parameters: {
            query?: {
                /** @description The cursor of the last answer. Without it, the answer comes at once. */
                after?: string;
                /** @description How long the server may wait for news. One that does not wait answers at once, with Retry-After. */
                wait_seconds?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Change"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listDecisions: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                include?: "superseded";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DecisionList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    decide: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Verdict"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recorded"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getLastJudged: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LastJudged"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    moveTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ManualMove"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getMoves: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MoveList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getQuorum: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Snapshot"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    reassign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Reassignment"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    reevaluate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NoFields"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    requestChanges: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recorded"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listRuns: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    wake: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WakeRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    claimSeat: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SeatClaim"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seated"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    removeSeat: {
        parameters: {
            query?: {
                reason?: string;
            };
            header?: never;
            path: {
                id: string;
                role: string;
                /** @description An agent's or a person's id, or the seat's own. */
                participant: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listSessions: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SessionList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    openSession: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSession"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenedSession"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    setSessionState: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                sid: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SessionEdit"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SessionReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    submit: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewSubmission"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Submitted"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    awaitTurnEnd: {
        parameters: {
            query?: {
                /** @description How long the server may wait for news. One that does not wait answers at once, with Retry-After. */
                wait_seconds?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    completeTurn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TurnEnd"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    giveBack: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    handOff: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Handoff"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HandedOff"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    heartbeat: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listWorkflows: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkflowList"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    pushWorkflows: {
        parameters: {
            query?: {
                /** @description Check the file, and store nothing. */
                dry_run?: boolean;
                /** @description Store a bad guard, which then never fires and shows as stuck. */
                force?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/yaml": string;
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Pushed"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getWorkflow: {
        parameters: {
            query?: {
                /** @description The latest if left out. */
                version?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkflowReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    migrate: {
        parameters: {
            query?: {
                /** @description 100 if left out, and at most 500. A page may hold fewer and still have a next_cursor. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Report what would happen, and change nothing. */
                dry_run?: boolean;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NoFields"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Migration"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getWorkflowSource: {
        parameters: {
            query?: {
                /** @description The latest if left out. */
                version?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file, or an equivalent one if the version was stored without it. */
            200: {
                headers: {
                    "Content-Type"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/yaml": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getVars: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Vars"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
}
type FlattenedDeepRequired<T> = {
    [K in keyof T]-?: FlattenedDeepRequired<T[K] extends unknown[] | undefined | null ? Extract<T[K], unknown[]>[number] : T[K]>;
};
type ReadonlyArray<T> = [
    Exclude<T, undefined>
] extends [
    unknown[]
] ? Readonly<Exclude<T, undefined>> : Readonly<Exclude<T, undefined>[]>;
export const pathsApiV1OfficeTasksIdActivityGetParametersQueryOrderValues: ReadonlyArray<FlattenedDeepRequired<paths>["/api/v1/office/tasks/{id}/activity"]["get"]["parameters"]["query"]["order"]> = ["oldest", "newest"];
export const pathsApiV1OfficeTasksIdDecisionsGetParametersQueryIncludeValues: ReadonlyArray<FlattenedDeepRequired<paths>["/api/v1/office/tasks/{id}/decisions"]["get"]["parameters"]["query"]["include"]> = ["superseded"];
export const activityActor_typeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Activity"]["actor_type"]> = ["agent", "user", "system"];
export const agentCast_asValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Agent"]["cast_as"]> = ["reviewer", "approver"];
export const approvalStateOutcomeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["ApprovalState"]["outcome"]> = ["", "released", "overridden", "rejected", "cancelled"];
export const attentionCodeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Attention"]["code"]> = ["no_verdict", "run_failed", "agent_deleted", "overdue", "round_limit", "no_runner", "unknown_participant", "author_seated", "objection", "needs_move", "unclaimed", "from_stranger", "merged_unreleased"];
export const auditDetailsOutcomeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["AuditDetails"]["outcome"]> = ["released", "overridden", "rejected", "cancelled"];
export const auditEntryActor_typeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["AuditEntry"]["actor_type"]> = ["agent", "user", "system"];
export const awaitedRoleValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Awaited"]["role"]> = ["reviewer", "approver"];
export const awaitedTypeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Awaited"]["type"]> = ["agent", "user"];
export const decisionDecider_typeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Decision"]["decider_type"]> = ["agent", "user"];
export const decisionRoleValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Decision"]["role"]> = ["reviewer", "approver"];
export const detailsCauseValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Details"]["cause"]> = ["quorum", "turn", "manual", "override", "submission"];
export const detailsOutcomeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Details"]["outcome"]> = ["released", "overridden", "rejected", "cancelled"];
export const errorCodeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Error"]["code"]> = ["invalid", "unauthenticated", "forbidden", "not_found", "conflict", "step_unbound", "too_large", "unavailable", "internal"];
export const failureCauseValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Failure"]["cause"]> = ["exit_code", "signal", "timeout", "cannot_start", "bad_handoff", "bad_revision", "git", "unknown", "lease_expired"];
export const guardReasonValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Guard"]["reason"]> = ["guard_variant_unrecognized", "decision_store_unwired", "participant_store_unwired", "evaluation_error", "slate_empty", "threshold_unrecognized", "threshold_unsatisfiable", "threshold_not_met"];
export const identityRoleValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Identity"]["role"]> = ["viewer", "user", "admin", "agent"];
export const issuedKeyRoleValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["IssuedKey"]["role"]> = ["viewer", "user", "admin", "agent"];
export const keyRoleValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Key"]["role"]> = ["viewer", "user", "admin", "agent"];
export const migratedMoveOutcomeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["MigratedMove"]["outcome"]> = ["released", "overridden", "rejected", "cancelled"];
export const personVotes_onlyValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Person"]["votes_only"]> = ["on_forge", "after_sign_in"];
export const pullRequestStateValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["PullRequest"]["state"]> = ["ready", "draft", "closed", "merged"];
export const remedyActionValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Remedy"]["action"]> = ["approve", "request_changes", "seat", "replace", "unseat", "reassign", "wake", "move", "reevaluate", "submit", "cancel", "migrate", "add_agent", "create_key", "enable_person", "edit_group", "start_worker"];
export const requirementStateValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Requirement"]["state"]> = ["met", "pending", "skipped", "unmeetable"];
export const reviewerReportTypeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["ReviewerReport"]["type"]> = ["agent", "user"];
export const runRoleValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Run"]["role"]> = ["runner", "reviewer", "approver", "watcher", "collaborator"];
export const runStatusValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Run"]["status"]> = ["queued", "claimed", "finished", "failed", "cancelled"];
export const seatProvenanceValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Seat"]["provenance"]> = ["manual", "auto", "template"];
export const seatRoleValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Seat"]["role"]> = ["reviewer", "approver", "watcher", "collaborator"];
export const seatedOutcomeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Seated"]["outcome"]> = ["inserted", "claimed", "unchanged"];
export const sessionStateValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Session"]["state"]> = ["CREATED", "STARTING", "RUNNING", "WAITING_FOR_INPUT", "IDLE", "COMPLETED", "FAILED", "CANCELLED"];
export const snapshotStateValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Snapshot"]["state"]> = ["clear", "awaiting", "stuck"];
export const taskOutcomeValues: ReadonlyArray<FlattenedDeepRequired<components>["schemas"]["Task"]["outcome"]> = ["", "released", "overridden", "rejected", "cancelled"];
