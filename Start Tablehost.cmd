@echo off
rem Double-click this on Windows. It sets Tablehost up, starts it and opens the browser.
setlocal
title Tablehost
if not exist "%~dp0scripts\serve.cmd" goto zipped
rem A click into the window holds up whatever prints next, and with it the game. So print little.
if not defined TABLEHOST_LOG_LEVEL set TABLEHOST_LOG_LEVEL=warning
call "%~dp0scripts\serve.cmd" --open %*
if not errorlevel 1 exit /b 0
goto failed

:zipped
echo Tablehost is still inside its zip file.
echo Right-click the zip file, choose "Extract All", and start Tablehost from the new folder.

:failed
echo.
pause
exit /b 1
