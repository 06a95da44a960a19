#include "os/hardware/drive.h"
#include "report/words/causes.h"
#include "report/words/finding.h"
#include "report/words/remarks.h"
#include "support/catch.h"
#include "support/fake_root.h"
#include "support/study.h"
#include "text/strings.h"

TEST_CASE("a comparison names the storage driver that differs between two trees") {
  Study study;
  for (const int side : {0, 1}) {
    const FakeRoot tree(Strings{{"bridge/ssd/nvme/nvme0/nvme0n1/device/model", "Fast 980"}});
    tree.bind_driver("bridge", side == 0 ? "pcieport" : "vmd");
    tree.bind_driver("bridge/ssd", "nvme");
    study.add(side).cases[3].drive =
        os::describe_block_device(tree.root / "bridge/ssd/nvme/nvme0/nvme0n1");
  }
  CHECK_THAT(join(finding_of(study.result()).sentences(), " "),
             mentions("The storage driver changed from nvme to nvme on vmd.") &&
                 mentions("What differed: the storage driver."));

  study.runs.front().cases[3].drive.erase("driver");
  const Comparison with_older_run = study.result();
  CHECK(with_older_run.sections.at(0).differences.empty());
  CHECK(with_older_run.sections.at(0).unrecorded.at(0).key == "drive.driver");
}
