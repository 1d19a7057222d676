# Written in the shape of an export of version 2, in which most keys are always present.
version: 2
type: kandev_workflow
workflows:
  - name: Ship it
    prompt: Follow CONTRIBUTING.md.
    agent_profile: {agent_name: Builder, model: large}
    steps:
      - name: Backlog
        position: 0
        <<: &usual
          color: bg-neutral-400
          events: {}
          is_start_step: false
          show_in_command_panel: true
          allow_manual_move: true
          auto_archive_after_hours: 0
          auto_advance_requires_signal: false
          cancel_triggers_turn_complete: false
          complete_task_on_enter: false
          profile_session_start_policy: reuse
          profile_session_end_policy: complete
      - name: Build
        position: 1
        <<: *usual
        is_start_step: true
        cancel_triggers_turn_complete: true
        agent_profile: {agent_name: Builder, model: large}
        events:
          on_enter: [{type: enable_plan_mode}, {type: auto_start_agent}]
          on_exit: [{type: disable_plan_mode}, {type: clear_decisions}]
          on_comment: []
          on_turn_complete: [{type: move_to_next}]
      - name: Review
        position: 2
        <<: *usual
        prompt: Review the change. If it is sound, call step_complete_kandev.
        auto_advance_requires_signal: true
        cancel_triggers_turn_complete: true
        agent_profile: {agent_name: Critic}
        events:
          on_enter: [{type: auto_start_agent}]
          on_turn_start: [{type: move_to_previous}]
          on_turn_complete: [{type: move_to_next}]
      - name: Merge
        position: 3
        <<: *usual
        complete_task_on_enter: true
        events:
          on_turn_start: [{type: move_to_step, config: {step_position: 1}}]
