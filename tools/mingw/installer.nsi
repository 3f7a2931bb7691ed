; Installs for the current user alone. tools/windows defines VERSION, FILES, REMOVALS, ICON and OUTPUT.
Target amd64-unicode
Name Farsight
OutFile "${OUTPUT}"
Icon "${ICON}"
UninstallIcon "${ICON}"
InstallDir "$LOCALAPPDATA\Programs\Farsight"
RequestExecutionLevel user
ManifestDPIAware true

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Farsight
VIAddVersionKey FileDescription "Farsight's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Farsight developers"

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Farsight"
!define CLASSES "Software\Classes"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

Page directory
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

; "Open with" only: an extension's default program stays as it is.
!macro offer extension
    WriteRegStr HKCU "${CLASSES}\${extension}\OpenWithProgids" Farsight.Document ""
!macroend

!macro withdraw extension
    DeleteRegValue HKCU "${CLASSES}\${extension}\OpenWithProgids" Farsight.Document
    DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}"
!macroend

!macro for_each_extension action
    !insertmacro ${action} .w3x
    !insertmacro ${action} .w3m
    !insertmacro ${action} .w3n
    !insertmacro ${action} .mdx
    !insertmacro ${action} .mdl
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; associations have changed
!macroend

Section
    SetOutPath $INSTDIR
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Farsight.lnk" "$INSTDIR\farsight.exe"

    WriteRegStr HKCU "${CLASSES}\Farsight.Document" "" "Warcraft III map or model"
    WriteRegStr HKCU "${CLASSES}\Farsight.Document\DefaultIcon" "" "$INSTDIR\farsight.exe,0"
    WriteRegStr HKCU "${CLASSES}\Farsight.Document\shell\open\command" "" '"$INSTDIR\farsight.exe" "%1"'
    !insertmacro for_each_extension offer

    WriteRegStr HKCU "${UNINSTALL}" DisplayName Farsight
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\farsight.exe"
    WriteRegStr HKCU "${UNINSTALL}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

; Removes what was installed, by name. Settings, recovery copies and the user's own files stay.
Section Uninstall
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\Farsight.lnk"
    DeleteRegKey HKCU "${CLASSES}\Farsight.Document"
    DeleteRegKey HKCU "${UNINSTALL}"
    !insertmacro for_each_extension withdraw
SectionEnd
