<#
.SYNOPSIS
Checks what mitibench reports against Windows' own tools, and prints PASS, FAIL or SKIP for each line.

.DESCRIPTION
It changes no setting, and takes about a minute. The mitigation lines need Microsoft's module:
    Install-Module SpeculationControl -Scope CurrentUser
The exit status is 1 if any line fails.

.EXAMPLE
powershell -ExecutionPolicy Bypass -File .\check-windows.ps1
#>
param(
    # The program to check. By default it is the one beside this script.
    [string] $Program = ''
)

$ErrorActionPreference = 'Stop'
if (-not $Program) { $Program = Join-Path $PSScriptRoot 'mitibench.exe' }
$script:counts = @{ PASS = 0; FAIL = 0; SKIP = 0 }

function Write-Line([string] $Outcome, [string] $Name, [string] $Detail) {
    $script:counts[$Outcome]++
    Write-Output ('{0}  {1}: {2}' -f $Outcome, $Name, $Detail)
}

function Confirm-That([string] $Name, [bool] $Holds, [string] $Detail) {
    Write-Line $(if ($Holds) { 'PASS' } else { 'FAIL' }) $Name $Detail
}

# A line is skipped if Windows' own tool has no answer. If only mitibench has none, it fails.
function Confirm-Same([string] $Name, $Ours, $Theirs) {
    if ("$Theirs".Trim() -eq '') {
        Write-Line 'SKIP' $Name 'Windows gives no answer to compare with'
    } else {
        Confirm-That $Name ("$Ours".Trim() -eq "$Theirs".Trim()) "mitibench says '$Ours', Windows '$Theirs'"
    }
}

function Get-WmiAnswer([string] $Class, [string] $Namespace = 'root/cimv2') {
    try { Get-CimInstance -ClassName $Class -Namespace $Namespace } catch { $null }
}

function Invoke-Mitibench([string[]] $Words) {
    # Windows PowerShell would stop at the first line of progress if its own output is redirected.
    $ErrorActionPreference = 'Continue'
    (& $Program @Words --json 2>$null) -join "`n" | ConvertFrom-Json
}

function Confirm-Mitigation($State) {
    if (-not (Get-Command Get-SpeculationControlSettings -ErrorAction SilentlyContinue)) {
        Write-Line 'SKIP' 'Mitigations' 'first run: Install-Module SpeculationControl -Scope CurrentUser'
        return
    }
    foreach ($property in (Get-SpeculationControlSettings -Quiet).PSObject.Properties) {
        Confirm-Same $property.Name $State.windows.($property.Name) $property.Value
    }
}

function Confirm-Machine($State) {
    $cpus = @(Get-WmiAnswer Win32_Processor | Where-Object { $_ })
    $guard = Get-WmiAnswer Win32_DeviceGuard 'root/Microsoft/Windows/DeviceGuard'
    Confirm-Same 'BIOS version' $State.firmware.bios_version (Get-WmiAnswer Win32_BIOS).SMBIOSBIOSVersion
    Confirm-Same 'Model' $State.hardware.model (Get-WmiAnswer Win32_ComputerSystem).Model
    Confirm-Same 'CPU' $State.cpu.name ($cpus | Select-Object -First 1).Name
    Confirm-Same 'Cores' $State.cpu.cores ($cpus | Measure-Object NumberOfCores -Sum).Sum
    Confirm-Same 'Logical CPUs' $State.cpu.logical ($cpus | Measure-Object NumberOfLogicalProcessors -Sum).Sum
    Confirm-Same 'Windows build' "$($State.system.kernel)".Split('.')[0] (Get-WmiAnswer Win32_OperatingSystem).BuildNumber
    Confirm-Same 'Virtualisation-based security' $State.platform.vbs $(if ($guard) { $guard.VirtualizationBasedSecurityStatus -eq 2 })
    Confirm-Same 'Memory integrity' $State.platform.hvci $(if ($guard) { $guard.SecurityServicesRunning -contains 2 })

    $modules = Get-WmiAnswer Win32_PhysicalMemory | Where-Object { $_.ConfiguredClockSpeed }
    Confirm-Same 'Memory speed' $State.hardware.memory_speed_mts ($modules | Measure-Object ConfiguredClockSpeed -Minimum).Minimum

    $products = @(Get-WmiAnswer AntiVirusProduct 'root/SecurityCenter2' | Where-Object { $_.productState -band 0x1000 })
    Confirm-Same 'Antivirus' $State.system.antivirus (($products.displayName | Sort-Object -Unique) -join ' + ')

    $engine = (Get-WmiAnswer MSFT_MpComputerStatus 'root/Microsoft/Windows/Defender').AMEngineVersion
    $ours = "$($State.system.antivirus_version)" -replace '^.*engine ', ''
    Confirm-Same "Defender's engine" $ours $(if ($State.system.antivirus -like '*Defender*') { $engine })
}

function Confirm-Run([string] $Folder) {
    $run = (Invoke-Mitibench 'run', 'quick', '--out', $Folder).runs | Select-Object -First 1
    Confirm-That 'A quick run' ($LASTEXITCODE -eq 0 -and $run.complete) "it exited with status $LASTEXITCODE"
    if (-not $run) { return }
    Confirm-That 'This boot has an identity' ([bool] $run.boot) "it is '$($run.boot)'"

    foreach ($case in $run.cases | Where-Object { $_.variant -ne 'default' -and $_.case -match '^(cpu.store_load|switch.process)' }) {
        $outcome = @{ ok = 'PASS'; skipped = 'SKIP' }[$case.status]
        Write-Line $(if ($outcome) { $outcome } else { 'FAIL' }) "$($case.case) under $($case.variant)" "$($case.status) $($case.reason)"
    }

    $usual = $run.cases | Where-Object { $_.variant -eq 'default' }
    $integer = $usual | Where-Object { $_.workload -eq 'cpu.integer' } | Select-Object -First 1
    $share = if ($integer.value) { $integer.metrics.cpu_ns_per_op / $integer.value } else { 0 }
    Confirm-That 'CPU time' ($share -gt 0.8 -and $share -lt 1.1) ('it is {0:f2} of the wall time of a busy loop' -f $share)

    $disks = @(Get-WmiAnswer MSFT_PhysicalDisk 'root/Microsoft/Windows/Storage' | Where-Object { $_ })
    foreach ($case in $usual | Where-Object { $_.workload -like 'storage.*' }) {
        $proved = $case.status -eq 'ok' -and $case.marks -notcontains 'unverified' -and $case.marks -notcontains 'synchronous'
        if ($case.marks -contains 'unverified' -and $state.system.name -like '*Server*') {
            Write-Line 'SKIP' "$($case.case) reached the drive" 'the disk counters are off; run diskperf -Y and restart'
        } else {
            Confirm-That "$($case.case) reached the drive" $proved "$($case.status) $($case.reason) $($case.marks)"
        }
        $same = $disks | Where-Object { $case.drive.model -and $_.FriendlyName -like "*$($case.drive.model)*" }
        Confirm-Same 'Drive' $(if ($same) { 'listed' } else { $case.drive.model }) $(if ($disks) { 'listed' })
    }

    $left = @(Get-ChildItem -LiteralPath $Folder -Filter 'mitibench-scratch-*')
    Confirm-That 'No scratch file is left' ($left.Count -eq 0) "$($left.Count) found"
}

$state = Invoke-Mitibench 'detect'
Confirm-That 'mitibench starts' ($state.os -eq 'windows') $Program
Confirm-Mitigation $state
Confirm-Machine $state

$folder = Join-Path ([IO.Path]::GetTempPath()) "mitibench-check-$PID"
try {
    Confirm-Run $folder
} finally {
    if (Test-Path -LiteralPath $folder) { Remove-Item -LiteralPath $folder -Recurse }
}

Write-Output ('{0} passed, {1} failed, {2} skipped.' -f $counts.PASS, $counts.FAIL, $counts.SKIP)
exit [int] ($counts.FAIL -gt 0)
