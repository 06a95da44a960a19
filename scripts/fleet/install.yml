# Copies the program, the campaign, and the files of its profile to one host.
- name: Start with the campaign
  ansible.builtin.set_fact:
    inputs: ["{{ local_campaign | basename }}"]

# The campaign names its profile, and each profile may name a base in its own folder.
- name: Follow the profile and its bases
  ansible.builtin.set_fact:
    inputs: "{{ inputs + [named] }}"
  when: (local_campaign | dirname ~ '/' ~ named) is file and named not in inputs
  loop: [profile, extends, extends, extends, extends, extends, extends, extends, extends]
  vars:
    last: "{{ lookup('file', local_campaign | dirname ~ '/' ~ inputs[-1]) | from_yaml }}"
    named: "{{ [inputs[-1] | dirname, last[item] | default('')] | path_join }}"

- name: Make the folders
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    mode: "0755"
  loop: "{{ [prefix] + inputs | map('dirname') | unique | map('regex_replace', '^', folder ~ '/') | list }}"

- name: Install the archive
  when: archive is defined
  ansible.builtin.unarchive:
    src: "{{ archive | realpath }}"
    dest: "{{ prefix }}"
    extra_opts: [--strip-components=1, --no-same-owner]

# It is packed first, because copying costs several round trips for each file.
- name: Install the build
  when: archive is not defined
  block:
    - name: Name an archive
      ansible.builtin.tempfile:
        suffix: .tar
      register: packed
      delegate_to: localhost
      become: false

    - name: Pack the build
      ansible.builtin.command:
        argv: [tar, --create, --file, "{{ packed.path }}", --directory, "{{ local_build }}",
               --owner=0, --group=0, --mode=go-w, bin/mitibench, lib/mitibench, share/mitibench]
      delegate_to: localhost
      become: false
      changed_when: false

    - name: Unpack the build
      ansible.builtin.unarchive:
        src: "{{ packed.path }}"
        dest: "{{ prefix }}"
  always:
    - name: Remove the archive
      ansible.builtin.file:
        path: "{{ packed.path }}"
        state: absent
      delegate_to: localhost
      become: false

- name: Check that the host has the shared libraries
  ansible.builtin.shell:
    cmd: ldd {{ program | quote }} {{ prefix | quote }}/lib/mitibench/plugins/*.so
  register: linked
  changed_when: false
  failed_when: linked.rc != 0 or 'not found' in linked.stdout ~ linked.stderr

- name: Copy the campaign and its profile
  ansible.builtin.copy:
    src: "{{ local_campaign | dirname }}/{{ item }}"
    dest: "{{ folder }}/{{ item }}"
    mode: "0644"
  loop: "{{ inputs }}"
