// Asks the shell about BitLocker, because the other ways to ask need an administrator.
#include "os/native_windows.h"

#include <shobjidl.h>

#include "os/hardware/drive.h"

namespace mitibench::os {

std::optional<int> ask_bitlocker(const std::wstring& root) {
  auto* const start = exported<decltype(CoInitializeEx)>(L"ole32.dll", "CoInitializeEx");
  auto* const stop = exported<decltype(CoUninitialize)>(L"ole32.dll", "CoUninitialize");
  auto* const find_property = exported<HRESULT WINAPI(const wchar_t*, PROPERTYKEY*)>(
      L"propsys.dll", "PSGetPropertyKeyFromName");
  auto* const find_item = exported<HRESULT WINAPI(const wchar_t*, IBindCtx*, REFIID, void**)>(
      L"shell32.dll", "SHCreateItemFromParsingName");
  if (start == nullptr || stop == nullptr || find_property == nullptr || find_item == nullptr ||
      FAILED(start(nullptr, COINIT_APARTMENTTHREADED)))
    return std::nullopt;
  std::optional<int> answer;
  PROPERTYKEY property{};
  IShellItem2* volume = nullptr;
  if (SUCCEEDED(find_property(L"System.Volume.BitLockerProtection", &property)) &&
      SUCCEEDED(find_item(root.c_str(), nullptr, IID_PPV_ARGS(&volume)))) {
    if (int protection = 0; SUCCEEDED(volume->GetInt32(property, &protection))) answer = protection;
    volume->Release();
  }
  stop();
  return answer;
}

}  // namespace mitibench::os
