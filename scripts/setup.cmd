@echo off
rem Finds Python, and has it make .venv. `scripts\setup dev` adds the test tools.
setlocal
set "found="
if defined PYTHON call :try "%PYTHON%"
call :try py
call :try python
call :try python3
for /d %%F in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%F\python.exe"
if not defined found goto missing
%found% "%~dp0environment.py" %*
exit /b %errorlevel%

:missing
echo Tablehost needs Python 3.11 or later, which is free.
echo   1. Open https://www.python.org/downloads/ and click the yellow Download button.
echo   2. Open the downloaded file, and accept what it suggests.
echo   3. Start Tablehost again.
exit /b 1

rem Each is run, since Windows comes with a python.exe that only advertises its store.
:try
if defined found exit /b 0
%1 -c "import sys; sys.exit(0 if sys.version_info[:2] in [(3, n) for n in range(11, 99)] else 1)" >nul 2>nul
if "%errorlevel%"=="0" set found=%1
exit /b 0
