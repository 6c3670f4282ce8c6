@echo off
rem Sets up what the server needs, then runs `tablehost serve` with these arguments.
call "%~dp0setup.cmd"
if errorlevel 1 exit /b 1
"%~dp0..\.venv\Scripts\python.exe" -m tablehost serve %*
exit /b %errorlevel%
