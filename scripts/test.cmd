@echo off
rem Runs pytest with these arguments. Without any, it runs the games' rules: the rest needs Linux or WSL.
setlocal
cd /d "%~dp0.."
call scripts\setup.cmd dev
if errorlevel 1 exit /b 1
set PYTHONUTF8=1
if "%~1"=="" goto rules
.venv\Scripts\python.exe -m pytest %*
exit /b %errorlevel%

:rules
echo Left out: whatever needs Redis, Caddy or a browser. scripts/test runs them all on Linux or WSL.
.venv\Scripts\python.exe -m pytest -m "not slow" tests/games
exit /b %errorlevel%
