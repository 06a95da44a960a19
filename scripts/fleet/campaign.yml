# Runs one campaign on every host, unattended, and fetches the results. See docs/fleet.md.
#   ansible-playbook -i INVENTORY scripts/fleet/campaign.yml -e campaign=FILE
# With -e dry_run=true it only prints what the campaign would do on each host.
- name: Run a mitibench campaign
  hosts: all
  become: "{{ not previewing }}"
  gather_facts: false
  strategy: free  # no host waits for another's reboot
  vars:
    # A host that restarts may never close the connection.
    ansible_ssh_extra_args: -o ServerAliveInterval=10
    ansible_pipelining: true
    local_build: "{{ build | default(playbook_dir ~ '/../../build/release') | realpath }}"
    local_campaign: "{{ campaign | mandatory('Name the campaign: -e campaign=FILE') | realpath }}"
    study: "{{ local_campaign | basename | splitext | first }}"
    local_results: "{{ results | default('results/' ~ study) | realpath }}"
    previewing: "{{ dry_run | default(false) | bool }}"
    prefix: "{{ temporary.path if previewing else '/opt/mitibench' }}"
    program: "{{ prefix }}/bin/mitibench"
    folder: "{{ (temporary.path if previewing else '/var/lib/mitibench') ~ '/' ~ study }}"
    arguments: >-
      {{ [folder ~ '/' ~ (local_campaign | basename), '--out', folder ~ '/results',
          '--machine', inventory_hostname, '--json'] + campaign_args | default([]) }}
  tasks:
    - name: Preview the campaign
      when: previewing
      ansible.builtin.include_tasks: preview.yml

    - name: Install
      when: not previewing
      ansible.builtin.include_tasks: install.yml

    - name: Drive the campaign
      when: not previewing
      block:
        - name: Take the first step
          ansible.builtin.include_tasks: step.yml

        - name: Say where the campaign stands
          ansible.builtin.debug:
            msg: "{{ progress.next }}: {{ progress.message }}"
      always:
        - name: List the results
          ansible.builtin.find:
            paths: "{{ folder }}/results"
            patterns: "*.jsonl"
          register: found

        - name: Fetch the results
          ansible.builtin.fetch:
            src: "{{ item }}"
            dest: "{{ local_results }}/{{ inventory_hostname }}/"
            flat: true
          loop: "{{ found.files | map(attribute='path') | list }}"
