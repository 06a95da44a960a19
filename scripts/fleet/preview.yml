# Prints what the campaign would do on one host. It needs no root, and leaves nothing behind.
- name: Make a temporary folder
  ansible.builtin.tempfile:
    state: directory
    prefix: mitibench-preview-
  register: temporary

- name: Preview from there
  block:
    - name: Install
      ansible.builtin.include_tasks: install.yml

    - name: Make the dry run
      ansible.builtin.command:
        argv: "{{ [program, 'campaign', 'run', '--dry-run'] + arguments }}"
      register: planned
      changed_when: false

    - name: Say what would happen
      ansible.builtin.debug:
        msg: "{{ (planned.stdout | from_json).text }}"
  always:
    - name: Remove the temporary folder
      ansible.builtin.file:
        path: "{{ temporary.path }}"
        state: absent
