name: A joystick, mouse or adapter
description: Tell us of a device that misbehaves, or of one that works. We have tried no real one.
body:
  - type: markdown
    attributes:
      value: |
        Plug the device in, and choose **Report** on the game's Controls screen. Or close the game and run:

        ```sh
        retro-crib devices --report devices.json
        ```

        For ten seconds, push up, down, left and right, or move the mouse that way, and then press each button.
        The file is plain text. It holds no keystroke, user name or home folder.
  - type: input
    id: device
    attributes:
      label: The device and its adapter
      placeholder: A Competition Pro on a Monster adapter
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The report
      description: Drag the file here. If you could not make one, say what happened instead.
    validations:
      required: true
  - type: textarea
    id: done
    attributes:
      label: What you did while it was recording
      placeholder: Up, down, left, right, fire, and then fire held.
    validations:
      required: true
  - type: textarea
    id: fault
    attributes:
      label: What goes wrong in the game
      description: Leave this empty if all is well.
  - type: checkboxes
    id: consent
    attributes:
      label: A test for everyone
      options:
        - label: The report may be added to the game's tests.
